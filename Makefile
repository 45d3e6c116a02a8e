PYTHON ?= python3
BIN := .venv/bin
PROTOS := $(shell find protos -name '*.proto')
STUBS ?= shared

.PHONY: install demo test lint stubs constraints faults check-deploy check-llm models screenshot

# Python may be told not to keep what it compiles, and every command would then compile the code again.
install: .venv/.installed
	@$(BIN)/python -m compileall -q services shared
	@scripts/install-program postgres

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	@scripts/install-torch $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	$(BIN)/gistline fetch
	@touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

# The invented articles go into .demo unless you name a home, and never into an outside database.
demo: export GISTLINE_HOME ?= $(CURDIR)/.demo
demo: export GISTLINE_DATABASE_URL :=
demo: install
	@echo "Trending in the sample, where every event is invented:"; echo
	@$(BIN)/gistline run samples/invented-news.jsonl
	@echo; echo "One story:     GISTLINE_HOME=$(subst $(CURDIR)/,,$(GISTLINE_HOME)) $(BIN)/gistline story ID"
	@echo "The web page:  GISTLINE_HOME=$(subst $(CURDIR)/,,$(GISTLINE_HOME)) $(BIN)/gistline up," \
		"then open http://127.0.0.1:$${GISTLINE_WEB_PORT:-8740}/"

# Many tests wait for a server, so three processes keep two cores busy.
test: install .venv/.installed-dev
	@scripts/install-program rabbitmq chromium firefox
	$(BIN)/pytest -q --numprocesses 3 --dist loadfile

faults: install .venv/.installed-dev
	@scripts/install-program rabbitmq
	$(BIN)/pytest -v tests/faults $(FAULTS)

check-deploy: install .venv/.installed-dev
	@scripts/install-program kubernetes
	$(BIN)/pytest -v tests/deploy

check-llm: install .venv/.installed-dev
	@scripts/install-program llama
	$(BIN)/pytest -v tests/llama

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	$(BIN)/buf lint protos
	@rm -rf build/stubs && mkdir -p build/stubs && $(MAKE) --no-print-directory stubs STUBS=build/stubs
	@cd build/stubs && for stub in $$(find . -type f); do \
		cmp $$stub ../../shared/$$stub || { echo "The stubs are out of date: run make stubs"; exit 1; }; done

stubs: .venv/.installed-dev
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python -m grpc_tools.protoc -Iprotos --python_out=$(STUBS) \
		--grpc_python_out=$(STUBS) --mypy_out=quiet:$(STUBS) --mypy_grpc_out=quiet:$(STUBS) $(PROTOS)

# Trains the shipped models again, in place: all of them, or the files named in ONLY.
models: .venv/.installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[train]'
	$(BIN)/python scripts/rebuild_models.py "$(or $(CORPUS),$(error Give CORPUS=FOLDER; see docs/models.md))" $(ONLY)

screenshot: .venv/.installed-dev
	@scripts/install-program chromium
	rm -rf .demo && $(MAKE) --no-print-directory demo GISTLINE_HOME=$(CURDIR)/.demo
	PYTHONPATH=. $(BIN)/python scripts/screenshot.py

# Pins what .venv holds. Torch's build tag goes, so that the pin suits CPU and CUDA builds alike.
constraints:
	$(BIN)/pip freeze --exclude-editable | sed 's/+cpu$$//' > constraints.txt
