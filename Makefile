PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Which builds of PyTorch and XGBoost to install. Once chosen it stays, so a cluster's login node does not undo it.
DEVICES := cpu cuda cuda12
DEVICE_INSTALLED := $(patsubst $(VENV)/.installed-for-%,%,$(wildcard $(VENV)/.installed-for-*))
DEVICE ?= $(or $(DEVICE_INSTALLED),$(shell nvidia-smi -L >/dev/null 2>&1 && echo cuda || echo cpu))
$(if $(filter $(DEVICES),$(DEVICE)),,$(error DEVICE must be one of: $(DEVICES)))
INSTALLED := $(VENV)/.installed-for-$(DEVICE)
BY_DEVICE := xgboost|nvidia|cuda|triton
# Once installed, the extras stay up to date without being asked for.
EXTRAS_INSTALLED := $(VENV)/.installed-extras
EXTRAS ?= $(if $(wildcard $(EXTRAS_INSTALLED)),all)
$(if $(filter-out all,$(EXTRAS)),$(error EXTRAS must be all or empty))

MIRROR := $(if $(DYNATAB_DATA_MIRROR),,$(wildcard ../shared/data))
# Asked for nothing in particular, make benchmark is a first look: small datasets and no tuning.
CHOSEN := $(REGIME)$(COLLECTION)$(filter regime=% collection=% dataset=% budget% experiment=%,$(ARGS))
BUDGET ?= $(if $(CHOSEN),,default)

.PHONY: benchmark ablation paper report test gpu-check lint setup lock

benchmark: setup
	$(BIN)/dynatab-bench run $(addprefix data_mirror=,$(MIRROR)) $(addprefix regime=,$(REGIME)) \
		$(addprefix collection=,$(COLLECTION)) $(addprefix suite=,$(SUITE)) $(addprefix budget=,$(BUDGET)) $(ARGS)

ablation: setup
	$(if $(NAME),,$(error Set NAME to one of: $(patsubst conf/experiment/ablation_%.yaml,%,$(wildcard conf/experiment/ablation_*))))
	$(BIN)/dynatab-bench run experiment=ablation_$(NAME) $(addprefix data_mirror=,$(MIRROR)) \
		$(addprefix dataset=,$(DATASET)) $(addprefix regime=,$(REGIME)) \
		$(if $(filter command line,$(origin BUDGET)),budget=$(BUDGET)) $(ARGS)

paper: setup
	$(BIN)/dynatab-bench report source=paper $(ARGS)
	$(BIN)/dynatab-bench report source=leaderboard collection=paper files=all results_dir=results/reproduced

report: setup
	$(BIN)/dynatab-bench report $(ARGS)

test: setup
	$(if $(MIRROR),DYNATAB_DATA_MIRROR=$(abspath $(MIRROR))) $(BIN)/python -m pytest \
		--numprocesses=2 --dist=worksteal $(if $(EXTRAS),--require-extras) $(ARGS)

gpu-check: setup
	@$(BIN)/python -c 'import sys, torch; sys.exit(0 if torch.cuda.is_available() else "error: PyTorch finds no GPU.")'
	$(BIN)/python -m pytest -m gpu -rs $(ARGS)
	$(BIN)/python -m scripts.speed.gpu_speed

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

setup: $(INSTALLED) $(if $(EXTRAS),$(EXTRAS_INSTALLED))

# A .venv keeps the Python that made it.
VERSION := -c 'import sys; print(*sys.version_info[:2], sep=".")'
ifeq ($(origin PYTHON),command line)
ifneq ($(wildcard $(BIN)/python),)
ifneq ($(shell $(PYTHON) $(VERSION)),$(shell $(BIN)/python $(VERSION)))
$(error $(VENV) was made with another Python than $(PYTHON). Delete it, or set VENV to a new folder)
endif
endif
endif

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14) and \
		"error: the pinned libraries are built for Python 3.11 to 3.14. Set PYTHON to one, or see docs/install.md.")'
	$(PYTHON) -m venv $(VENV)

# The lock is complete, and --no-deps keeps XGBoost from adding its own NCCL, which would overwrite PyTorch's.
# PyPI has no CPU build of PyTorch for Linux, so it comes from PyTorch's index unless pip knows a nearer copy.
$(INSTALLED): pyproject.toml $(wildcard requirements/*.txt) | $(BIN)/pip
ifneq ($(DEVICE),$(DEVICE_INSTALLED))
	@# Another device's packages have other names and the same files, so pip would not replace them.
	rm -f $(VENV)/.installed-for-*
	for package in $$($(BIN)/python -m pip list --format=freeze | cut -d= -f1 | grep -i -E '^($(BY_DEVICE))'); do \
		$(BIN)/python -m pip uninstall --quiet --yes $$package || exit; done
endif
	$(PIP) --no-deps --requirement requirements/lock.txt
ifeq ($(DEVICE),cpu)
	$(PIP) --no-deps --requirement requirements/cpu.txt 2>/dev/null || \
		$(PIP) --no-deps --requirement requirements/cpu.txt --extra-index-url https://download.pytorch.org/whl/cpu
else
	$(PIP) --no-deps --requirement requirements/$(DEVICE).txt
	$(PIP) --constraint requirements/$(DEVICE).txt --no-warn-conflicts torch
endif
	$(PIP) --no-deps --editable .
	touch $@

# TabPFN v1 has the package name of v2, and the authors' DynaTab has ours, so each gets a folder of its own.
$(EXTRAS_INSTALLED): $(INSTALLED)
	$(PIP) --no-deps --requirement requirements/extras.txt
	$(PIP) --no-deps --upgrade --target $(VENV)/tabpfn_v1 tabpfn==0.1.11
	$(PIP) --no-deps --upgrade --target $(VENV)/dynatab_authors dynatab==0.1.0
	touch $@

FREEZE := $(BIN)/python -m pip freeze --all --exclude-editable | grep -v -i -E '^(pip==|torch==|$(BY_DEVICE))'
lock:
ifeq ($(EXTRAS),)
	{ echo '# Written by make lock. PyTorch and XGBoost are pinned in the files of each device.'; $(FREEZE); } > requirements/lock.txt
else
	{ echo '# Written by make lock EXTRAS=all: what the extras add to lock.txt or change in it.'; \
	  $(FREEZE) | grep -v -x -F -f requirements/lock.txt; } > requirements/extras.txt
endif
