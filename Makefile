# The runner is built only in the release profile, so that wasmtime is compiled once.
CARGO := scripts/with-rust cargo
XTASK := $(CARGO) run --quiet --locked --package xtask --
TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)

.DEFAULT_GOAL := build
.PHONY: build runner demo test bench lint clean

# dist/plimsoll, dist/<policy>.wasm, and what the included files add.
build: runner

runner:
	$(CARGO) build --release --locked --package plimsoll
	@mkdir -p dist
	install -m 755 $(TARGET_DIR)/release/plimsoll dist/plimsoll
	@dist/plimsoll policies --export dist >/dev/null

# Denials are the point, so status 1 is success.
demo: runner
	@echo; echo 'A team runs two Deployments in each of two clusters, under one quota. `plimsoll usage`:'; echo
	@cd testdata/demo && ../../dist/plimsoll usage --cluster cluster.yaml
	@echo; echo 'Its next release raises cart to 3 replicas and web to 6. Either would fit alone. `plimsoll check`:'; echo
	@cd testdata/demo && ../../dist/plimsoll check release.yaml --cluster cluster.yaml --only federated-quota; test $$? -eq 1

test:
	$(CARGO) test --locked --workspace --exclude plimsoll
	$(CARGO) test --release --locked --package plimsoll

# ONLY picks some of: server kwctl replay audit clusters lists check logs sweeper workloads works unlabelled autoscalers
# namespaces karmada hosts.
# BASELINE names another build of the command to compare with.
bench: runner
	$(CARGO) run --quiet --release --locked --package plimsoll-bench -- $(ONLY)

lint:
	$(CARGO) fmt --all --check
	shellcheck .ci/run scripts/*
	$(CARGO) clippy --release --locked --workspace --all-targets -- -D warnings
	PLIMSOLL_POLICY=federated-quota $(CARGO) clippy --release --locked --target wasm32-unknown-unknown \
		--package plimsoll-kubewarden -- -D warnings

clean:
	rm -rf dist $(TARGET_DIR)

include xtask/release.mk
include e2e/e2e.mk
include adapters/opa/opa.mk
include adapters/js/js.mk
