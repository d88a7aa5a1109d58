PYTHON ?= python3
VENV ?= .venv
SEED ?= 0
PYTEST_OPTIONS ?= -n 2 --dist loadfile
BIN := $(abspath $(VENV))/bin
LOWEST = $(shell sed -n '/^install_requires/,/^$$/{/;/d;s/,<.*//;s/>=/==/p;}' setup.cfg)

.PHONY: demo quick test lint pytest test-lowest train schema chromium redis node-modules

demo: $(VENV)/.installed chromium
	"$(BIN)/scrapy" crawl model -a spec=eshop.json -O out.csv
	@head -n 4 out.csv

test: lint pytest

# Lint and the engine's tests, without a browser, a crawl or the slow property tests.
quick: lint
	PYTHONDONTWRITEBYTECODE= "$(BIN)/pytest" -q $(PYTEST_OPTIONS) --ignore-glob '*/test_properties.py' \
		$(addprefix tests/,values words spec document signature records detail pagination articles)

lint: $(VENV)/.installed-dev
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

# The tests start many processes, which are much quicker with cached bytecode.
pytest: $(VENV)/.installed-dev chromium redis node-modules
	PATH="$(BIN):$$PATH" PYTHONDONTWRITEBYTECODE= "$(BIN)/pytest" $(PYTEST_OPTIONS)

# The suite on the oldest Scrapy, and the oldest of each other dependency, that setup.cfg allows.
test-lowest:
	$(MAKE) pytest VENV=.venv-lowest PINS='$(LOWEST)'

# PAGES is a folder for the labelled pages. They are other people's, so keep it out of the project.
train: $(VENV)/.installed-dev
	$(if $(PAGES),,$(error name a folder for the pages: make train PAGES=../pages))
	"$(BIN)/python" -m pip install --quiet --editable '.[train]' 'setuptools<81'
	-"$(BIN)/python" -m training.fetch "$(PAGES)"
	OMP_NUM_THREADS=1 "$(BIN)/python" -m training.train "$(PAGES)" --seed $(SEED)
	OMP_NUM_THREADS=1 "$(BIN)/python" -m training.details.train "$(PAGES)" --seed $(SEED)

schema: $(VENV)/.installed
	"$(BIN)/python" -c 'import json, model_scraper.spec.format as f; print(json.dumps(f.json_schema(), indent=2))' \
		> model_scraper/spec/schema.json

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: setup.cfg | $(VENV)/pyvenv.cfg
	"$(BIN)/python" -m pip install --quiet --editable . $(PINS)
	@touch $@

$(VENV)/.installed-dev: setup.cfg | $(VENV)/pyvenv.cfg
	"$(BIN)/python" -m pip install --quiet --editable '.[dev]' $(PINS)
	@touch $@ $(VENV)/.installed

chromium: $(VENV)/.installed
	@scripts/install-missing chromium "$(BIN)/python"

redis:
	@scripts/install-missing redis

node-modules: tests/render/node_modules tests/acceptance/node_modules

tests/%/node_modules: tests/%/package.json
	@scripts/install-missing npm
	npm install --prefix $(@D) --no-package-lock --no-audit --no-fund
	@touch $@
