"""Questions with programs, over invented graphs and tables read as graphs."""
