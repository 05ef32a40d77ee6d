# Every target sets up .venv by itself. docs/boards.md has the same commands without make.

PYTHON ?= python3
# Only from the command line: these names are common in the environment.
BOARD :=
PORT :=
CONFIG :=
IMAGE :=
YES :=
ERASE :=
PLAIN :=
QEMU :=
IMAGES :=
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary
READY := .venv/.ready
STUBS := .venv/micropython-stubs

.PHONY: help setup play web test soak esp32 check lint flash bench art pictures

help:
	@echo "make play               play in a window, or with no display in the terminal"
	@echo "make flash              put the game on the board that is plugged in, asking what it needs"
	@echo "                        or say it: BOARD=NAME PORT= CONFIG= IMAGE= YES=1 ERASE=1 PLAIN=1"
	@echo "make web                write the browser version to build/web"
	@echo "make check              find code that works in the window and would fail on a board"
	@echo "make test               run the tests"
	@echo "make soak               run the long forms of the tests"
	@echo "make esp32              play on stock ESP32 images under QEMU: QEMU=PROGRAM IMAGES=FOLDER"
	@echo "make lint               check style and types"
	@echo "make bench              measure speed and memory against their limits"
	@echo "make art                redraw the firmware's tiles and fonts"
	@echo "make pictures           redraw the pictures in docs/"

setup: $(READY)

play: .venv/.ready-to-play
	$(BIN)/minesweeper play $(if $(BOARD),--board "$(BOARD)") $(if $(CONFIG),--config "$(CONFIG)")

flash: .venv/.ready-to-flash
	$(BIN)/minesweeper flash $(if $(BOARD),--board "$(BOARD)") $(if $(PORT),--port "$(PORT)") $(if $(CONFIG),--config "$(CONFIG)") $(if $(IMAGE),--micropython "$(IMAGE)") $(if $(filter 1,$(YES)),--yes) $(if $(filter 1,$(ERASE)),--erase) $(if $(filter 1,$(PLAIN)),--plain)

web: .venv/.command
	$(BIN)/minesweeper play --web --out build/web

check: .venv/.command
	$(BIN)/minesweeper check

test: $(READY)
	$(BIN)/python -m pytest -n auto --dist worksteal

soak: $(READY)
	SOAK=1 $(BIN)/python -m pytest -n auto --dist worksteal -m soak

esp32: $(READY)
	$(BIN)/python -m minesweeper_tools.bench.tour --qemu "$(QEMU)" --images "$(IMAGES)"

lint: $(READY) $(STUBS)/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --config-file firmware/mypy.ini
	$(BIN)/mypy

bench: $(READY)
	$(BIN)/minesweeper bench

art: .venv/.ready-to-art
	$(BIN)/python -m minesweeper_tools.art

pictures: $(READY)
	$(BIN)/python -m minesweeper_tools.art.pictures

# The `minesweeper` command, with none of the extras of pyproject.toml.
.venv/.command: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed. Name one: make PYTHON=python3.12 $(MAKECMDGOALS)"; exit 1; }
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) --editable .
	@touch $@

# Where an extra will not install, the command still does what it can, and names what it lacks.
.venv/.ready-to-%: .venv/.command
	-$(PIP) --editable ".[$*]" && touch $@

$(READY): .venv/.command
	$(PIP) --editable ".[dev]"
	@touch $@ .venv/.ready-to-play .venv/.ready-to-flash .venv/.ready-to-art

# These replace Python's own library for mypy, so they get a folder of their own.
$(STUBS)/.ready: | $(READY)
	$(PIP) --upgrade --target $(STUBS) "micropython-rp2-stubs==1.26.*"
	@touch $@
