BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

find = $(sort $(shell find $(1) -name '$(2)'))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

CORE_OBJECTS := $(call objects,$(call find,core,*.c))
TUI_OBJECTS := $(call objects,$(filter-out tui/main.c,$(call find,tui,*.c))) $(BUILD)/bundled_maps.o
SUPPORT_OBJECTS := $(call objects,$(call find,tests/support,*.c))
TESTS := $(patsubst %.c,$(BUILD)/%,$(call find,tests,*_test.c))
MAPS := $(call find,maps,*.map)

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
PACKAGES = libxxhash libutf8proc ncursesw
TEST_PACKAGES = check vterm
KOMA_CFLAGS := -std=c11 -I. -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -fvisibility=hidden \
	$(filter -I%,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
KOMA_LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES))

all: $(BUILD)/koma

$(BUILD)/tests/%.o: WARNINGS = -Wall -DKOMA_PROGRAM='"$(abspath $(BUILD)/koma)"'
$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(KOMA_CFLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/bundled_maps.c: $(MAPS) maps tui/cli/bundle.sh
	@mkdir -p $(@D)
	sh tui/cli/bundle.sh $(MAPS) >$@
$(BUILD)/bundled_maps.o: $(BUILD)/bundled_maps.c tui/cli/bundled.h
	$(CC) $(KOMA_CFLAGS) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

$(BUILD)/core.a: $(CORE_OBJECTS)
$(BUILD)/tui.a: $(TUI_OBJECTS)
$(BUILD)/support.a: $(SUPPORT_OBJECTS)
$(BUILD)/%.a:
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/koma: $(BUILD)/tui/main.o $(BUILD)/tui.a $(BUILD)/core.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(KOMA_LIBS) $(LDLIBS)

$(TESTS): %: %.o $(BUILD)/support.a $(BUILD)/tui.a $(BUILD)/core.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(KOMA_LIBS) $(shell $(PKG_CONFIG) --libs $(TEST_PACKAGES)) -lm $(LDLIBS)

test: $(BUILD)/koma $(TESTS)
	@failed=0; for test in $(TESTS); do $$test || failed=1; done; exit $$failed

clean:
	rm -rf $(BUILD)

.PHONY: all test clean
.DELETE_ON_ERROR:
-include $(wildcard $(patsubst %.o,%.d,$(CORE_OBJECTS) $(TUI_OBJECTS) $(SUPPORT_OBJECTS) $(TESTS:=.o) $(BUILD)/tui/main.o))
