# dist/js: the npm package. Building it takes no Node; the playground, the tests and the benchmark do.
# LINK_WASM and LINKED are those of adapters/opa/opa.mk.

NPM = npm --prefix adapters/js
NODE_MODULES = adapters/js/node_modules/.package-lock.json

.PHONY: js playground test-hosts bench-hosts lint-hosts
build: js
lint: lint-hosts
bench: $(if $(if $(ONLY),$(filter hosts,$(ONLY)),all),bench-hosts)

js: ## Build the npm package in dist/js
	$(LINK_WASM)
	$(XTASK) js $(LINKED)/plimsoll_js.wasm dist/js
	cp adapters/js/package/* LICENSE dist/js/
	cp docs/javascript.md dist/js/README.md

$(NODE_MODULES): adapters/js/package-lock.json | js
	$(NPM) ci --no-audit --no-fund --ignore-scripts

playground: js $(NODE_MODULES) ## Serve the playground on 127.0.0.1 (PORT=8000)
	$(NPM) run --silent playground

lint-hosts:
	$(CARGO) clippy --release --locked --target wasm32-unknown-unknown \
		--package plimsoll-opa --package plimsoll-js -- -D warnings

test-hosts: build $(NODE_MODULES) ## Test the OPA module, the npm package and the playground
	$(NPM) run lint
	$(NPM) test

bench-hosts: build $(NODE_MODULES) ## Time the OPA module and the npm package (OPA=path adds Rego)
	$(NPM) run --silent bench
