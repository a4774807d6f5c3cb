PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint requirements/pins.txt
STUBS ?= .
# The commit or tag of the last release, whose contract must be kept.
RELEASE := 654d582
# Every service that a test or a benchmark starts would compile its source again.
unexport PYTHONDONTWRITEBYTECODE
export PATH := $(CURDIR)/.tools/bin:$(CURDIR)/.node/node_modules/.bin:$(PATH)

.PHONY: install space run test test-models test-training test-verifiers test-inspect test-verl test-skyrl \
	test-oldest check chaos cluster protos check-protos check-breaking pins rewards schema tools bench

run: .venv/.base  ## Show the office played well, by its reference play, and write a report
	$(BIN)/deskgym eval --scenario 'office/*' --agent optimal

install: .venv/.all .venv-mcp2/.ready .venv-dipg/.ready .node/.ready  ## Put every extra and the development tools in .venv

tools: .tools/.ready  ## Put the programs that some tests need in .tools (needs micromamba)

test: install  ## Run the tests
	$(BIN)/pytest -q -n 4 --dist loadfile --no-loadscope-reorder

test-models: .venv-models/.ready  ## Test against a real small model (needs llama.cpp's llama-server)
	.venv-models/bin/pytest -q -m model tests/models

test-training: .venv-training/.ready  ## Run TRL's trainer on a small model (installs torch)
	.venv-training/bin/pytest -q -m model tests/examples/test_train_trl.py

test-verifiers test-inspect test-verl: test-%: .venv-%/.ready  ## Run that framework's own code on its adapter
	.venv-$*/bin/pytest -q tests/frameworks/test_$*.py

# SkyRL asks for Python 3.12, but its generator runs beside verl, which saves a second torch.
test-skyrl: .venv-verl/.ready  ## Run SkyRL's generator on its adapter
	.venv-verl/bin/pip install --quiet --no-deps --ignore-requires-python skyrl==0.4.0
	.venv-verl/bin/pytest -q tests/frameworks/test_skyrl.py

test-oldest: .venv-oldest/.ready  ## Test on the oldest version of each dependency that pyproject.toml allows
	cd .venv-oldest && bin/deskgym eval
	.venv-oldest/bin/pytest -q -k 'not type_checker' \
		$(or $(TESTS),tests/agent_client/test_client.py tests/env_service/test_unary_calls.py)

bench: .venv/.all  ## Measure against OpenEnv; PARTS=all adds the long runs
	$(BIN)/python -m benchmarks.speed --release $(RELEASE) $(PARTS)

check: .venv/.all  ## Lint, check types and check the layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

rewards: .venv/.base  ## Play blind agents against the optimum, for the table in docs/rewards.md
	$(BIN)/python -m checks.blind --write

schema: .venv/.base  ## Generate the JSON Schema of scenario files
	$(BIN)/deskgym schema > schemas/scenario.v1.schema.json

chaos: .venv/.all  ## Kill, freeze and cut off every part under load, and check every reward (needs Valkey)
	$(BIN)/python -m checks.chaos $(CHAOS)

cluster: .venv/.all  ## Run a Valkey cluster on loopback: three primaries with a replica each (needs Valkey)
	$(BIN)/python -m harness.local_cluster

space: .venv/.all  ## Build what space/Dockerfile installs, ready for `openenv push space`
	rm -rf space/wheels
	$(BIN)/python -m build --wheel --outdir space/wheels
	cp requirements/pins.txt space/wheels

protos: .venv-protos/.ready  ## Generate the Python stubs and docs/protocol.md
	PATH=$(CURDIR)/.venv-protos/bin:$$PATH python -m grpc_tools.protoc -I protos \
		--python_out=$(STUBS) --mypy_out=quiet:$(STUBS) protos/deskgym/v1/*.proto
	PATH=$(CURDIR)/.venv-protos/bin:$$PATH python -m grpc_tools.protoc -I protos \
		--grpc_python_out=$(STUBS) --mypy_grpc_out=quiet:$(STUBS) protos/deskgym/v1/*_service.proto
	.venv-protos/bin/python protos/reference.py $(STUBS)/docs/protocol.md

check-protos: check-breaking  ## Lint the contract, and fail if what is generated from it is stale (needs buf)
	buf lint
	buf format --diff --exit-code
	fresh=$$(mktemp -d) && trap 'rm -r $$fresh' EXIT && $(MAKE) -s protos STUBS=$$fresh && \
		diff -r -x __init__.py -x __pycache__ $$fresh/deskgym/v1 deskgym/v1 && \
		diff $$fresh/docs/protocol.md docs/protocol.md

# On main itself a comparison with main can't fail, so the last release is compared too.
check-breaking:  ## Fail if the contract breaks that of main or of the last release (needs buf)
	@mains=$$(git for-each-ref --format='%(refname)' refs/heads/main refs/remotes/origin/main); \
	bases=$$(for main in $$mains; do git merge-base HEAD $$main; done | uniq); \
	for base in $${bases:?this clone lacks the history of main} $(RELEASE); do \
		echo "buf breaking, against $$base"; \
		git archive $$base buf.yaml protos | buf breaking --against '-#format=tar' || exit 1; \
	done

pins:  ## Pin the dependencies again (needs uv)
	uv pip compile --quiet pyproject.toml requirements/dev.in --all-extras --universal \
		--python-version 3.11 --no-header --no-annotate --strip-extras -o requirements/pins.txt

.venv/.base: pyproject.toml requirements/pins.txt
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

.venv/.all: .venv/.base requirements/dev.in
	$(PIP) --editable '.[valkey,llm,ray,gym,mcp,openenv,web,otel,query,books]' --requirement requirements/dev.in
	$(PIP) --no-deps trl==1.20.0  # for its chat templates, which the exports are tested with
	touch $@

.venv-models/.ready: pyproject.toml requirements/pins.txt requirements/models.txt
	$(PYTHON) -m venv .venv-models
	.venv-models/bin/pip install --quiet --constraint requirements/pins.txt --editable '.[llm]' \
		--requirement requirements/models.txt
	touch $@

.venv-training/.ready: pyproject.toml requirements/pins.txt requirements/training.txt requirements/models.txt
	$(PYTHON) -m venv .venv-training
	.venv-training/bin/pip install --quiet --constraint requirements/pins.txt --editable . \
		--requirement requirements/training.txt
	touch $@

# These frameworks pin what ours and each other's pins exclude.
.venv-verifiers/.ready .venv-inspect/.ready .venv-verl/.ready: .venv-%/.ready: pyproject.toml requirements/%.txt
	$(PYTHON) -m venv .venv-$*
	.venv-$*/bin/pip install --quiet --editable . --requirement requirements/$*.txt \
		hypothesis pytest pytest-asyncio pytest-timeout
	touch $@

# Ray and OpenEnv are left out: they are large, and their floors are the versions that `make test`
# runs. So is mcp, whose floor needs a newer pydantic than ours.
.venv-oldest/.ready: pyproject.toml
	$(PYTHON) -m venv --clear .venv-oldest
	sed -n '/^dependencies/,/^.project.scripts/p' $< | grep -o '"[^"]*>=[^"]*"' | \
		sed '/^"ray/d; /^"openenv/d; /^"mcp/d; s/"//g; s/>=/==/' > .venv-oldest/floors.txt
	.venv-oldest/bin/pip install --quiet --no-compile --editable . \
		--requirement .venv-oldest/floors.txt hypothesis psutil pytest pytest-asyncio pytest-timeout
	touch $@

# OpenEnv needs version 1 of this package, and the gateway is tested against both.
.venv-mcp2/.ready:
	$(PYTHON) -m venv .venv-mcp2
	.venv-mcp2/bin/pip install --quiet --no-compile mcp==2.4.1
	touch $@

# A published OpenEnv environment for the tests to host. It is kept apart, since it brings a
# top-level package named `tests`.
.venv-dipg/.ready: | .venv/.all
	$(PIP) --no-deps --target .venv-dipg openenv-dipg-safety==0.1.67
	rm -rf .venv-dipg/tests
	touch $@

# A real outside harness for the tests of `--agent command`. Without npm, its test is skipped.
.node/.ready:
	if command -v npm >/dev/null; then \
		npm install --silent --prefix .node --no-package-lock --no-save --no-audit --no-fund \
			opencode-ai@1.19.5 && touch $@; fi

.tools/.ready: requirements/tools.txt
	micromamba create --yes --quiet --prefix $(CURDIR)/.tools --channel conda-forge --file $<
	touch $@

.venv-protos/.ready: requirements/protos.txt
	$(PYTHON) -m venv .venv-protos
	.venv-protos/bin/pip install --quiet --requirement $<
	touch $@
