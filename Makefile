# Builds koma and libkoma into $(BUILD). `make help` lists the targets; .make/ holds the rest of them.

BUILD ?= build
CFLAGS ?= -O2 -g
OBJCOPY ?= objcopy
# In the product. Test programs always link objects that have them, which are in $(CHECKED).
ASSERTIONS ?= off
CHECKED = $(BUILD)$(if $(filter on,$(ASSERTIONS)),,/checked)

VERSION := $(shell sed -n 's/^.define KOMA_VERSION "\(.*\)"/\1/p' core/koma.h)
ABI_VERSION = 0

ifeq ($(shell uname),Darwin)
PKG_CONFIG ?= env PKG_CONFIG_PATH=$(PKG_CONFIG_PATH):$(shell brew --prefix ncurses)/lib/pkgconfig pkg-config
shared_link = lib$(1).dylib
shared = lib$(1).$(ABI_VERSION).dylib
SHARED_FLAGS = -dynamiclib -install_name @rpath/$(@F)
LOCALIZE = true
else
PKG_CONFIG ?= pkg-config
shared_link = lib$(1).so
shared = lib$(1).so.$(ABI_VERSION)
SHARED_FLAGS = -shared -Wl,-soname,$(@F)
LOCALIZE = $(OBJCOPY) --localize-hidden
endif

find = $(sort $(shell find $(1) -name '$(2)'))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

# Asks pkg-config once, at first use, which is after `deps` has run.
pkg_config = $(eval $(1) := $$(shell $(PKG_CONFIG) $(2)))$($(1))

CORE_SOURCES := $(call find,core,*.c)
TUI_SOURCES := $(call find,tui,*.c)
CORE_OBJECTS := $(call objects,$(CORE_SOURCES))
TUI_OBJECTS := $(call objects,$(filter-out tui/main.c,$(TUI_SOURCES)))
BASE_OBJECTS := $(filter $(BUILD)/core/base/%,$(CORE_OBJECTS))
LIBRARIES = koma koma-tui
MAPS := $(call find,maps,*.map)

CORE_MODULES = libxxhash libutf8proc
MODULE_CFLAGS = $(call pkg_config,MODULE_CFLAGS,--cflags-only-I $(CORE_MODULES) ncursesw)
CORE_LIBS = $(call pkg_config,CORE_LIBS,--libs $(CORE_MODULES)) -pthread
KOMA_LIBS = $(call pkg_config,MODULE_LIBS,--libs $(CORE_MODULES) ncursesw) -lm -pthread

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
FEATURES = -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64
KOMA_CFLAGS = -std=c11 -I. -Icore $(FEATURES) $(MODULE_CFLAGS) -fvisibility=hidden
COMPILE = $(CC) $(KOMA_CFLAGS) $(PART_CFLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^)

all: $(BUILD)/koma $(foreach library,$(LIBRARIES),$(BUILD)/$(call shared,$(library))) $(BUILD)/compile_commands.json ## Build the program and the libraries

include .make/deps.mk

play: $(BUILD)/koma ## Play the bundled game
	@$(BUILD)/koma

PRODUCT_CFLAGS = -fPIC $(if $(filter on,$(ASSERTIONS)),,-DNDEBUG)
$(BUILD)/core/%.o: PART_CFLAGS = $(PRODUCT_CFLAGS)
$(BUILD)/tui/%.o: PART_CFLAGS = $(PRODUCT_CFLAGS)
# A slide is one long chain of short sums, which vector registers only delay.
$(BUILD)/core/collide/walls.o: PART_CFLAGS = $(PRODUCT_CFLAGS) -fno-tree-slp-vectorize
$(BUILD)/%.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE)
$(BUILD)/checked/%.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/bundled_maps.c: $(MAPS) maps tui/files/bundle.sh
	@mkdir -p $(@D)
	sh tui/files/bundle.sh $(MAPS) >$@
$(BUILD)/bundled_maps.o: $(BUILD)/bundled_maps.c | $(AFTER_DEPS)
	$(COMPILE)

# Test programs and benchmarks link these, and so reach the inner names.
$(BUILD)/core.a: $(CORE_OBJECTS)
$(BUILD)/tui.a: $(TUI_OBJECTS) $(BUILD)/bundled_maps.o
checked = $(patsubst $(BUILD)/core/%,$(BUILD)/checked/core/%,$(1:$(BUILD)/tui/%=$(BUILD)/checked/tui/%))
$(BUILD)/checked/core.a: $(call checked,$(CORE_OBJECTS))
$(BUILD)/checked/tui.a: $(call checked,$(TUI_OBJECTS)) $(BUILD)/bundled_maps.o
$(BUILD)/%.a:
	rm -f $@
	$(AR) qcs $@ $^

# The program is an ordinary client of the two libraries.
$(BUILD)/koma: $(BUILD)/tui/main.o $(BUILD)/bundled_maps.o $(BUILD)/libkoma-tui.a $(BUILD)/libkoma.a
	$(LINK) $(KOMA_LIBS) $(LDLIBS)

# As one object, a static library can keep all but its headers' names to itself. Under -flto,
# gcc must be told to make that machine code.
LTO_FLAGS = $(filter -flto%,$(CFLAGS))
PARTIAL_FLAGS = $(if $(LTO_FLAGS),$(LTO_FLAGS) $(if $(findstring clang,$(shell $(CC) --version)),,-flinker-output=nolto-rel))
$(BUILD)/libkoma.a: $(BUILD)/libkoma.o
$(BUILD)/libkoma-tui.a: $(BUILD)/libkoma-tui.o
$(BUILD)/libkoma.o $(BUILD)/$(call shared,koma): $(CORE_OBJECTS)
$(BUILD)/libkoma-tui.o $(BUILD)/$(call shared,koma-tui): $(TUI_OBJECTS) $(BASE_OBJECTS)
$(BUILD)/libkoma.o $(BUILD)/libkoma-tui.o:
	$(CC) -r -nostdlib $(PARTIAL_FLAGS) -o $@ $^
	$(LOCALIZE) $@

$(BUILD)/$(call shared,koma):
	$(LINK) $(SHARED_FLAGS) $(CORE_LIBS) $(LDLIBS)
$(BUILD)/$(call shared,koma-tui): $(BUILD)/$(call shared,koma)
	$(LINK) $(SHARED_FLAGS) $(BUILD)/$(call shared,koma) $(KOMA_LIBS) $(LDLIBS)

include .make/tests.mk .make/mutate.mk .make/lint.mk .make/install.mk .make/demo.mk

clean: ## Remove all that was built
	rm -rf $(BUILD)

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-16s%s\n", $$1, $$2 }' Makefile .make/*.mk
	@echo 'Variables: CC CFLAGS CPPFLAGS LDFLAGS LDLIBS PREFIX DESTDIR BUILD ASSERTIONS'

.PHONY: all play clean help
.DELETE_ON_ERROR:
.SUFFIXES:
-include $(wildcard $(patsubst %.c,$(BUILD)/%.d,$(ALL_SOURCES) bundled_maps.c $(addprefix checked/,$(ALL_SOURCES))))
