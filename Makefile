PYTHON ?= python3
DEMO := .venv-demo
DEV := .venv

.PHONY: demo test lint test-virtuoso clean

demo: $(DEMO)/installed
	$(DEMO)/bin/denota ask examples/medals.csv "Which country won the most gold?"
	@echo
	$(DEMO)/bin/denota ask examples/orders.csv "What were the total sales in the West?"
	@echo
	$(DEMO)/bin/denota ask examples/orders.csv "Show total sales by category"
	@echo
	$(DEMO)/bin/denota ask examples/films.ttl "Who directed Alien?"
	@echo
	@echo "Next, try your own file: $(DEMO)/bin/denota ask FILE, or $(DEMO)/bin/denota serve"

test: lint
	OMP_NUM_THREADS=1 $(DEV)/bin/pytest --numprocesses 2 --dist loadfile

lint: $(DEV)/installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports --no-logo

# Needs virtuoso-t on the PATH, which Debian's virtuoso-opensource-7 provides.
test-virtuoso: $(DEV)/installed
	$(DEV)/bin/pytest -m virtuoso

clean:
	rm -rf $(DEMO) $(DEV)

$(DEMO)/installed: pyproject.toml
	$(PYTHON) -m venv $(DEMO)
	$(DEMO)/bin/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(DEV)/installed: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv $(DEV)
	$(DEV)/bin/pip install --quiet --disable-pip-version-check --requirement requirements-dev.txt --editable ".[all]"
	touch $@
