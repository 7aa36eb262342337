# dist/js: the npm package. Building it takes no Node; the playground, the tests and the benchmark do.

NPM = npm --prefix adapters/js

.PHONY: js playground test-hosts bench-hosts
build: js

js: ## Build the npm package in dist/js
	$(LINK_WASM) plimsoll-js
	$(POSTLINK) js $(LINKED)/plimsoll_js.wasm dist/js
	cp adapters/js/package/* LICENSE dist/js/
	cp docs/javascript.md dist/js/README.md

adapters/js/node_modules/.package-lock.json: adapters/js/package-lock.json | js
	$(NPM) ci --no-audit --no-fund --ignore-scripts

playground: js adapters/js/node_modules/.package-lock.json ## Serve the playground on 127.0.0.1 (PORT=8000)
	$(NPM) run --silent playground

test-hosts: build adapters/js/node_modules/.package-lock.json ## Test the OPA module, the npm package and the playground
	$(NPM) run lint
	$(NPM) test

bench-hosts: opa js adapters/js/node_modules/.package-lock.json ## Time the OPA module and the npm package (OPA=path adds Rego)
	$(NPM) run --silent bench
