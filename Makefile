# Needs only Python and make: if uv isn't installed, it is fetched into .tools.
PYTHON ?= python3
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
RUN := "$(UV)" run --frozen --all-extras
NEEDS_UV := $(filter .tools/bin/uv,$(UV))

.PHONY: run demo test test-slow simulate lint lint-deploy bench screenshots translations picture worksheet

# The bot if there is a token, else the demo. With exec, a SIGTERM to make reaches it.
run: | $(NEEDS_UV)
	@exec $(RUN) --no-dev python bot.py --or-demo

demo: | $(NEEDS_UV)
	@exec $(RUN) --no-dev python bot.py demo $(ARGS)

# With bytecode kept, the workers and the processes that tests start don't each compile every module again.
test: export PYTHONDONTWRITEBYTECODE =
test: | $(NEEDS_UV)
	$(RUN) pytest -n auto --dist worksteal $(ARGS)

# Runs the bot on a model of Discord, plays the demo in a browser, and installs the package and the image's files.
# Rebuilds the word lists too. Needs Chromium, git, npm, Debian's wdutch and the package indexes.
test-slow: | $(NEEDS_UV)
	$(RUN) --group browser pytest -m slow -n 3 $(ARGS)

# Days of a few servers' lives, drawn from seeds. For example: make simulate ARGS="--seeds 1-200"
simulate: | $(NEEDS_UV)
	$(RUN) python -m tests.simulation $(ARGS)

lint: | $(NEEDS_UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy --strict
	$(RUN) lint-imports

lint-deploy: | $(NEEDS_UV)
	"$(UV)" lock --check
	$(RUN) --group deploy hadolint Dockerfile
	$(RUN) --group deploy check-jsonschema --builtin-schema compose-spec compose.yaml

# Updates and compiles the catalogues, and names what is still to be translated.
translations: | $(NEEDS_UV)
	$(RUN) python -m data.scripts.build_translations

bench: | $(NEEDS_UV)
	$(RUN) python -m bench $(ARGS)

screenshots: | $(NEEDS_UV)
	$(RUN) --group browser python -m tests.screenshots $(ARGS)

# The README's picture, taken in the demo.
picture: | $(NEEDS_UV)
	$(RUN) --group browser python -m tests.browser.picture

# The manual's picture of a worksheet.
worksheet: | $(NEEDS_UV)
	$(RUN) python -m tests.paper.picture

# Some systems' Python comes without pip, but can make a virtual environment that has it.
.tools/bin/uv: export PIP_DISABLE_PIP_VERSION_CHECK = 1
.tools/bin/uv: export PIP_ROOT_USER_ACTION = ignore
.tools/bin/uv:
	@echo "Fetching uv into .tools"
	@$(PYTHON) -m pip install --quiet --upgrade --target .tools uv \
		|| { $(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet uv; } \
		|| { echo "Can't fetch uv. It takes a network, and $(PYTHON) with pip or venv." >&2; exit 1; }
