# dist/opa: every policy in one module for OPA hosts, and its bundle.

# Both at once: built apart, their dependencies get other features, and every policy is compiled twice.
LINK_WASM = $(CARGO) build --locked --profile module --target wasm32-unknown-unknown \
	--package plimsoll-opa --package plimsoll-js
LINKED = $(TARGET_DIR)/wasm32-unknown-unknown/module

OPA_ENTRYPOINTS = $(subst -,_,$(patsubst policies/%/metadata.yml,plimsoll/%,$(wildcard policies/*/metadata.yml)))
OPA_IMAGE = $(REGISTRY:/=)/opa-bundle:v$(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

.PHONY: opa push-opa
build: opa
push: push-opa

opa: ## Build dist/opa/policy.wasm and dist/opa/bundle.tar.gz
	$(LINK_WASM)
	$(XTASK) opa $(LINKED)/plimsoll_opa.wasm dist/opa plimsoll/main $(OPA_ENTRYPOINTS)
	COPYFILE_DISABLE=1 tar -czf dist/opa/bundle.tar.gz -C dist/opa .manifest policy.wasm

push-opa: opa ## Push the bundle to REGISTRY, in the form that OPA pulls
	$(NEEDS_REGISTRY)
	echo '{}' >dist/opa/config.json
	cd dist/opa && ../../scripts/with-tools --only oras oras push $(ORAS_FLAGS) \
		--config config.json:application/vnd.oci.image.config.v1+json \
		-- $(OPA_IMAGE) bundle.tar.gz:application/vnd.oci.image.layer.v1.tar+gzip
