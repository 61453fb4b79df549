"""Teaches the bundled model 20 pairs, and scores it before and after.

    python benchmarks/teaching/run.py [OTHER_EXAMPLES ...]

The other examples show what teaching costs elsewhere.
"""

import sys
import tempfile
import time
from pathlib import Path

import denota

HERE = Path(__file__).parent


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        taught = denota.train(HERE / "taught.jsonl", Path(folder, "run"), init="default")
        print(f"Teaching took {time.process_time() - start:.0f} s of CPU time.")
    for examples in (HERE / "new.jsonl", *sys.argv[1:]):
        before, after = (denota.evaluate(examples, model=model) for model in (None, taught))
        changes = (f"{key} {before[key]:.1%} → {after[key]:.1%}" for key in ("accuracy", "wrong", "declined"))
        print(f"{examples} ({before['examples']:,}): {', '.join(changes)}")


if __name__ == "__main__":
    main()
