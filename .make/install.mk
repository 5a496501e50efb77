# Installing, by the GNU conventions, and the source archive.

PREFIX ?= /usr/local
prefix = $(PREFIX)
exec_prefix = $(prefix)
bindir = $(exec_prefix)/bin
libdir = $(exec_prefix)/lib
includedir = $(prefix)/include
datadir = $(prefix)/share
mandir = $(datadir)/man
docdir = $(datadir)/doc/koma
INSTALL ?= install

# Vim looks under neither /usr/local nor ~/.local, so for those two its files go where it does look.
ifeq ($(DESTDIR)$(prefix),/usr/local)
VIM_HOME = $(shell vim -u NONE -i NONE -es -c '!test -w "$$VIM" && echo "$$VIM/vimfiles"' -c q </dev/null 2>/dev/null)
else ifeq ($(DESTDIR)$(prefix),$(HOME)/.local)
VIM_HOME = $(HOME)/.vim
endif
vimdir = $(or $(VIM_HOME),$(datadir)/vim/vimfiles)

MANUAL := $(wildcard docs/*.md docs/*.gif docs/examples/*.c)
HEADERS := $(wildcard core/koma*.h tui/koma*.h)
DIST = koma-$(VERSION)
DIST_FILES := $(wildcard Makefile *.md LICENSE* core tui tests maps docs .ci .make .clang-format \
	.clang-tidy .editorconfig .gitattributes .gitignore)

# Calls $(1) with a mode, a file and the path that it gets, for each file that is installed as it is.
define each_installed
$(call $(1),755,$(BUILD)/koma,$(bindir)/koma)
$(foreach library,$(LIBRARIES),$(call $(1),644,$(BUILD)/lib$(library).a,$(libdir)/lib$(library).a))
$(foreach library,$(LIBRARIES),$(call $(1),755,$(BUILD)/$(call shared,$(library)),$(libdir)/$(call shared,$(library))))
$(foreach file,$(HEADERS),$(call $(1),644,$(file),$(includedir)/$(notdir $(file))))
$(call $(1),644,docs/koma.1,$(mandir)/man1/koma.1)
$(call $(1),644,tui/completion/koma.bash,$(datadir)/bash-completion/completions/koma)
$(call $(1),644,tui/completion/koma.zsh,$(datadir)/zsh/site-functions/_koma)
$(call $(1),644,tui/completion/koma.fish,$(datadir)/fish/vendor_completions.d/koma.fish)
$(foreach file,$(wildcard tui/vim/*/*.vim),$(call $(1),644,$(file),$(vimdir)/$(file:tui/vim/%=%)))
$(foreach file,$(MAPS),$(call $(1),644,$(file),$(datadir)/koma/$(file)))
$(foreach file,$(MANUAL),$(call $(1),644,$(file),$(docdir)/$(file:docs/%=%)))
endef

define install_file
@$(INSTALL) -d "$$(dirname '$(DESTDIR)$(3)')"
$(INSTALL) -m $(1) $(2) '$(DESTDIR)$(3)'

endef

define uninstall_file
rm -f '$(DESTDIR)$(3)'

endef

pc_file = '$(DESTDIR)$(libdir)/pkgconfig/$(1).pc'
link_file = '$(DESTDIR)$(libdir)/$(call shared_link,$(1))'

# Takes a library's name, and the folder of its pkg-config template.
define install_library
ln -sf $(call shared,$(1)) $(link_file)
sed -e 's|@prefix@|$(prefix)|; s|@libdir@|$(libdir)|; s|@includedir@|$(includedir)|' \
	-e 's|@version@|$(VERSION)|; s|@requires@|$(CORE_MODULES)|' $(2)/$(1).pc.in >$(pc_file)
chmod 644 $(pc_file)
endef

install: all ## Install under DESTDIR and PREFIX
	$(call each_installed,install_file)
	@$(INSTALL) -d '$(DESTDIR)$(libdir)/pkgconfig'
	$(call install_library,koma,core)
	$(call install_library,koma-tui,tui)

uninstall: ## Remove what install put there
	$(call each_installed,uninstall_file)
	rm -f $(foreach library,$(LIBRARIES),$(call link_file,$(library)) $(call pc_file,$(library)))
	rmdir '$(DESTDIR)$(datadir)/koma/maps' '$(DESTDIR)$(datadir)/koma' \
		'$(DESTDIR)$(docdir)/examples' '$(DESTDIR)$(docdir)' 2>/dev/null || true

dist: ## Make a source archive, koma-VERSION.tar.gz, in BUILD
	rm -rf $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)
	cp -pR $(DIST_FILES) $(BUILD)/$(DIST)
	tar -czf $(BUILD)/$(DIST).tar.gz -C $(BUILD) $(DIST)
	rm -rf $(BUILD)/$(DIST)

.PHONY: install uninstall dist
