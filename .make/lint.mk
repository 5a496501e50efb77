# Checks of the code's form, and what editors need to make them.

EXAMPLES := $(call find,docs,*.c)
FORMATTED := $(ALL_SOURCES) $(EXAMPLES) $(call find,core tui tests,*.h)
SCRIPTS := .ci/run $(call find,.ci .make tui tests,*.sh) $(call find,tui,*.bash)
TIDIED := $(patsubst %.c,$(BUILD)/%.tidy,$(ALL_SOURCES) $(EXAMPLES))

format: | $(AFTER_DEPS) ## Format the C files in place
	@clang-format -i $(FORMATTED)

check-format: | $(AFTER_DEPS) ## Check that they are formatted
	@clang-format --dry-run --Werror $(FORMATTED)

tidy: $(TIDIED) ## Run clang-tidy on source and tests

$(BUILD)/docs/%: KOMA_CFLAGS += -Itui $(TEST_MODULE_CFLAGS)

# Through its object, a file is checked again whenever one of its headers changes.
$(TIDIED): $(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	@echo clang-tidy $<
	@clang-tidy --quiet $< -- $(KOMA_CFLAGS) $(TEST_CFLAGS) -fno-caret-diagnostics
	@touch $@

warnings: | $(AFTER_DEPS) ## Compile with gcc and clang, with warnings as errors
	$(MAKE) BUILD=$(BUILD)/gcc CC=gcc CFLAGS='-O2 -Werror' objects
	$(MAKE) BUILD=$(BUILD)/clang CC=clang CFLAGS='-O2 -Werror' objects

# Each release of clang finds more, and a system's default one may be years old.
warnings-latest: | $(AFTER_DEPS) ## Check the source with a current clang, named by LATEST_CLANG
	@$(LATEST_CLANG) $(KOMA_CFLAGS) $(WARNINGS) -Werror -fsyntax-only $(CORE_SOURCES) $(TUI_SOURCES)

objects: $(call objects,$(ALL_SOURCES))

check-layers: ## Check the order of the folders, and that no type name is defined twice
	@sh .make/layers.sh

shellcheck: | $(AFTER_DEPS) ## Check the shell scripts
	shellcheck --severity=warning $(SCRIPTS)

$(BUILD)/compile_commands.json: $(ALL_SOURCES) | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@printf '%s\n' $(ALL_SOURCES) | sh .make/compile-commands.sh $(CC) $(KOMA_CFLAGS) $(WARNINGS) \
		-DKOMA_PROGRAM='"$(BUILD)/koma"' $(CPPFLAGS) >$@

compile_commands.json: $(BUILD)/compile_commands.json
	ln -sf $< $@

.PHONY: format check-format check-layers tidy warnings warnings-latest objects shellcheck
