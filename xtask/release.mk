# Releasing.

.PHONY: generate push push-modules push-image package
NEEDS_REGISTRY = $(if $(REGISTRY),,$(error Say where to push: make push REGISTRY=registry.example/plimsoll))

generate: ## Write the chart's facts, OPA's values and the Artifact Hub files; REGISTRY=... is remembered
	$(XTASK) generate $$(date -u +%Y-%m-%dT%H:%M:%SZ) $(REGISTRY)

push: push-modules push-image ## Push the modules and the image to REGISTRY; ORAS_FLAGS go to oras

push-modules push-image: runner
	$(NEEDS_REGISTRY)
	scripts/with-tools --only oras $(XTASK) $@ $(REGISTRY) -- $(ORAS_FLAGS)

package: runner ## Pack the command, modules, chart and completions into dist/plimsoll-*.tar.gz
	$(XTASK) package
