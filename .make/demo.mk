# The animation that opens the README, drawn from a recording.

DEMO_REPLAY ?= tests/village/dawn.replay
DEMO_OPTIONS ?= --start 190 --until 750 --fps 6 --columns 84 --rows 26

demo: $(BUILD)/koma ## Draw docs/demo.gif from DEMO_REPLAY
	$(BUILD)/koma export $(DEMO_REPLAY) $(DEMO_OPTIONS) --force -o $(BUILD)/demo.cast
	$(PYTHON) .make/cast-to-gif.py docs/demo.gif <$(BUILD)/demo.cast

.PHONY: demo
