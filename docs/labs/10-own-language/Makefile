QUADC = .quadc/quadc

# quadc keeps the compiled language in its cache, and builds it again only after a change.
.PHONY: all
all:
	@$(QUADC) with own.y -- --version >/dev/null
