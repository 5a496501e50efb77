# The system packages that the goals need: `deps` installs those that are missing, and without it
# make names them and stops. packages.sh has the list.

GOALS := $(or $(MAKECMDGOALS),all)
needed_by = $(if $(filter $(2),$(GOALS)),$(1))
NEEDS := $(if $(filter-out clean help dist uninstall format,$(GOALS)),build) \
	$(call needed_by,test,test mutate check test-sanitize bench tidy test-install warnings $(BUILD)/tests/%) \
	$(call needed_by,bench,bench tidy warnings) \
	$(call needed_by,clang,fuzz warnings) \
	$(call needed_by,latest,warnings-latest) \
	$(call needed_by,format,format check-format) \
	$(call needed_by,tidy,tidy) \
	$(call needed_by,shellcheck,shellcheck) \
	$(call needed_by,install,test-install) \
	$(call needed_by,mutate,mutate) \
	$(call needed_by,demo,demo) \
	$(call needed_by,ssh,test-ssh) \
	$(call needed_by,cross,test-cross)
# Debian keeps a current clang under a name with its version. Elsewhere the plain name is current.
LATEST_CLANG ?= $(if $(wildcard /etc/debian_version),clang-22,clang)
# The one that sees the system's packages.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
PACKAGES_SH = CC='$(CC)' PYTHON='$(PYTHON)' LATEST_CLANG='$(LATEST_CLANG)' PKG_CONFIG='$(PKG_CONFIG)' sh .make/packages.sh

# Whatever uses a package has this as an order-only prerequisite, which keeps `make -j deps play` safe.
AFTER_DEPS := $(filter deps,$(GOALS))

ifeq ($(AFTER_DEPS),)
MISSING := $(shell $(PACKAGES_SH) missing $(NEEDS))
ifneq ($(MISSING),)
$(error $(MISSING))
endif
endif

deps: ## Install the missing packages for building, testing, and any other goal given
	@$(PACKAGES_SH) install test $(NEEDS)

.PHONY: deps
