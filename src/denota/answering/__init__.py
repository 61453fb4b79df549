"""From the programs in a beam to one answer: running, voting, confidence and declining."""
