# Releasing and end-to-end tests.

DEPLOY = $(CARGO) run --quiet --release --locked -p plimsoll-deploy --
# The suites that need real servers are ignored by `make test`. TESTS picks some by name.
E2E = scripts/with-tools $(CARGO) test --release --locked -p plimsoll-e2e

.PHONY: generate push push-modules package e2e e2e-karmada

generate: ## Write the chart's facts and the Artifact Hub files; REGISTRY=... is remembered
	$(DEPLOY) generate $$(date -u +%Y-%m-%dT%H:%M:%SZ) $(REGISTRY)

push: push-modules ## Push the modules to REGISTRY; ORAS_FLAGS go to oras

push-modules: runner
	$(if $(REGISTRY),,$(error Say where to push: make push REGISTRY=registry.example/plimsoll))
	scripts/with-tools --only oras $(DEPLOY) push $(REGISTRY) $(ORAS_FLAGS)

package: runner ## Pack the command, modules, chart and completions into dist/plimsoll-*.tar.gz
	deploy/package

e2e: runner opa ## Test on a real API server and registry; POLICY_SERVER and KWCTL may name Kubewarden's programs
	$(E2E) --test cluster --test release -- --ignored --nocapture $(TESTS)

e2e-karmada: runner ## Test on a running Karmada (docs/testing-live.md)
	$(E2E) --test karmada -- --ignored --nocapture $(TESTS)
