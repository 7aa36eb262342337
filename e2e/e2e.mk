# End-to-end tests. They need real servers, so `make test` ignores them. TESTS picks some by name.

E2E = scripts/with-tools $(CARGO) test --locked --package plimsoll-e2e

.PHONY: e2e e2e-karmada

e2e: runner opa ## Test on a real API server and registry; POLICY_SERVER and KWCTL may name Kubewarden's programs
	$(E2E) --test cluster --test install --test sweeper --test status --test opa --test release -- --ignored --nocapture $(TESTS)

# RUN counts only on the command line, as other tools have a variable of that name. The shell gets it unexpanded.
ifeq ($(origin RUN),command line)
unexport RUN
e2e-karmada: export PLIMSOLL_RUN := $(value RUN)
e2e-karmada: runner
	scripts/with-tools $(CARGO) run --quiet --locked --package plimsoll-e2e -- sh -c "$$PLIMSOLL_RUN"
else
e2e-karmada: runner ## Test on a running Karmada, or install on it to RUN='command' (docs/testing-live.md)
	$(E2E) --test install_karmada --test karmada -- --ignored --nocapture $(TESTS)
endif
