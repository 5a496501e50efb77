#include "core/draw/readouts.h"

#include "core/draw/panel.h"
#include "core/script/status.h"
#include "core/script/values.h"

enum {
    BAND_PLACES = 3, /* left, middle and right */
    BAND_MAX_READOUTS = 128,
};

/* A readout as it is in this frame. A bar or a row of icons is `count` parts in a row, of which
 * the first `filled` are full, after any text. */
struct reading {
    const struct readout *readout;
    struct passage text, full, empty;
    int32_t count, filled, part_columns;
    koma_area area;
};

void readouts_begin(koma_painter *painter)
{
    const struct program *program = painter->map->program;
    if (program->readouts.count > 0 || program->live_settings.count > 0)
        evaluator_start(&painter->evaluator, painter->sim, program, (struct subject){0});
}

static struct span kind_readouts(const koma_map *map, const struct traits *traits)
{
    return traits->kind == NONE ? (struct span){0} : map->kinds.at[traits->kind].readouts;
}

bool readouts_are_on(const koma_map *map, const struct traits *traits)
{
    return traits->live_label != NONE || traits->readouts.count > 0 ||
           kind_readouts(map, traits).count > 0;
}

/* ---- Reading ---- */

static struct passage lay_out(koma_painter *painter, uint32_t text, int32_t columns,
                              koma_style style)
{
    const struct passage passage = text_layout_add(
        &painter->layout, live_letters(&painter->evaluator, text, painter->status), columns);
    painter->out_of_memory |= painter->evaluator.error.status == KOMA_NO_MEMORY;
    if (!machine_failed(&painter->evaluator.machine))
        text_layout_style(&painter->layout, passage, style);
    return passage;
}

struct passage readouts_label(koma_painter *painter, uint32_t id, koma_style style)
{
    const uint32_t setting = sim_traits(painter->sim, id)->live_label;
    evaluator_turn_to(&painter->evaluator, subject_of_actor(painter->sim, id));
    struct passage label = lay_out(painter, painter->map->program->live_settings.at[setting],
                                   CAPTION_MAX_COLUMNS, style);
    text_layout_align(&painter->layout, label, 1);
    label.rows = min32(label.rows, CAPTION_MAX_ROWS);
    return label;
}

/* As a decimal, and never below 0. */
static int64_t amount_of(struct machine *machine, uint32_t node)
{
    const struct value value = machine_evaluate(machine, node);
    if (value_is(value, ANY_NUMBER))
        return value_decimal(value) > 0 ? value_decimal(value) : 0;
    machine->at = &machine->program->code.at[machine->program->nodes.at[node].code];
    machine_wrong_type(machine, &machine->program->nodes.at[node], value, ANY_NUMBER);
    return 0;
}

/* It looks empty only at 0, and full only at `most`, if it has parts enough. */
static int32_t parts_filled(int64_t value, int64_t most, int32_t count)
{
    if (value == 0 || value >= most)
        return value == 0 ? 0 : count;
    return max32(min32((int32_t)divide_round(value * count, most), count - 1), 1);
}

static koma_style faint(koma_style style)
{
    return (koma_style){.background = style.background, .emphasis = KOMA_DIM};
}

static void read_bar(koma_painter *painter, struct reading *reading, int64_t value, int64_t most,
                     int32_t columns)
{
    const struct readout *bar = reading->readout;
    /* In a narrow window the bar gives way to its caption, down to half of the room. */
    reading->text =
        lay_out(painter, bar->text, columns - min32(bar->columns, columns / 2) - 1, bar->style);
    reading->text.columns += reading->text.columns > 0;
    reading->part_columns = 1;
    reading->count = min32(bar->columns, columns - reading->text.columns);
    reading->filled = parts_filled(value, most, reading->count);
}

/* A row that does not fit shows the same share with fewer icons. */
static void read_icons(koma_painter *painter, struct reading *reading, int64_t value, int64_t most,
                       int32_t columns)
{
    const struct readout *icons = reading->readout;
    const bool has_empty = icons->empty != NONE;
    reading->full = lay_out(painter, icons->text, columns, icons->style);
    reading->empty = lay_out(painter, has_empty ? icons->empty : icons->text, columns,
                             has_empty ? icons->style : faint(icons->style));
    reading->part_columns = max32(max32(reading->full.columns, reading->empty.columns), 1);
    const int64_t whole = (most + KOMA_UNIT - 1) / KOMA_UNIT;
    const int32_t room = columns / reading->part_columns;
    reading->count = whole < room ? (int32_t)whole : room;
    reading->filled = parts_filled((value + KOMA_UNIT - 1) / KOMA_UNIT, whole, reading->count);
}

/* False if it does not show. Its area is left at the origin. */
static bool take_reading(koma_painter *painter, const struct readout *readout, struct subject self,
                         int32_t columns, struct reading *reading)
{
    struct machine *machine = evaluator_turn_to(&painter->evaluator, self);
    if (!machine_holds(machine, readout->condition) && !machine_failed(machine))
        return false;
    *reading = (struct reading){.readout = readout};
    if (readout->form != READOUT_TEXT) {
        const int64_t value = amount_of(machine, readout->value);
        const int64_t most = readout->most == NONE ? value : amount_of(machine, readout->most);
        (readout->form == READOUT_BAR ? read_bar : read_icons)(painter, reading, value, most,
                                                               columns);
    }
    if (readout->form == READOUT_TEXT || machine_failed(machine)) {
        *reading = (struct reading){
            .readout = readout, .text = lay_out(painter, readout->text, columns, readout->style)};
        text_layout_align(&painter->layout, reading->text,
                          readout->place == AT_SELF ? 1 : (int32_t)readout->place % BAND_PLACES);
    }
    reading->area.columns = reading->text.columns + reading->count * reading->part_columns;
    reading->area.rows =
        max32(max32(reading->text.rows, 1), max32(reading->full.rows, reading->empty.rows));
    return reading->area.columns > 0;
}

static void draw_reading(koma_painter *painter, const struct canvas *canvas,
                         const struct reading *reading)
{
    const koma_style style = reading->readout->style;
    koma_area area = reading->area;
    text_layout_draw(&painter->layout, reading->text, UINT32_MAX, canvas, area, 0);
    area.column += reading->text.columns;
    for (int32_t i = 0; i < reading->count; i++, area.column += reading->part_columns) {
        const bool is_full = i < reading->filled;
        if (reading->readout->form == READOUT_ICONS) {
            text_layout_draw(&painter->layout, is_full ? reading->full : reading->empty, UINT32_MAX,
                             canvas, area, 0);
        } else {
            koma_cell cell = canvas_symbol(canvas, is_full ? "█" : "░", is_full ? '#' : '-');
            cell.style = is_full ? style : faint(style);
            canvas_put(canvas, area.column, area.row, &cell);
        }
    }
}

/* ---- Over an actor ---- */

int32_t readouts_draw_over(koma_painter *painter, uint32_t id, koma_vec cell)
{
    const struct traits *traits = sim_traits(painter->sim, id);
    const struct span spans[] = {traits->readouts, kind_readouts(painter->map, traits)};
    const int32_t top_row = cell.y - CAPTION_MAX_ROWS;
    for (size_t span = 0; span < LENGTH(spans); span++) {
        for (uint32_t i = spans[span].count; i-- > 0;) {
            const struct readout *readout =
                &painter->map->program->readouts.at[spans[span].first + i];
            struct reading reading;
            if (readout->place != AT_SELF ||
                !take_reading(painter, readout, subject_of_actor(painter->sim, id),
                              CAPTION_MAX_COLUMNS, &reading))
                continue;
            reading.area.rows = min32(reading.area.rows, cell.y - top_row);
            if (reading.area.rows == 0)
                return cell.y;
            reading.area.column = cell.x - reading.area.columns / 2;
            reading.area.row = cell.y -= reading.area.rows;
            draw_reading(painter, &painter->canvas, &reading);
        }
    }
    return cell.y;
}

/* ---- Fixed to the screen ---- */

/* The readouts of three places side by side. Their rows count from the band's top. */
struct readout_band {
    struct reading readings[BAND_MAX_READOUTS];
    uint32_t count;
    int32_t rows;
};

/* Each goes below those before it that it would touch, so no two overlap at any width. */
static void stack(struct readout_band *band, koma_area room)
{
    struct reading *last = &band->readings[band->count];
    const int32_t side = (int32_t)last->readout->place % BAND_PLACES;
    koma_area *area = &last->area;
    area->column = room.column + (room.columns - area->columns) * side / 2;
    for (uint32_t i = 0; i < band->count; i++) {
        const koma_area other = band->readings[i].area;
        if (area->column <= other.column + other.columns &&
            other.column <= area->column + area->columns)
            area->row = max32(area->row, other.row + other.rows);
    }
    band->rows = max32(band->rows, area->row + area->rows);
    band->count++;
}

/* The band at the bottom is stacked from its last line, and drawn upside down. */
static void gather(koma_painter *painter, enum readout_place left, koma_area room,
                   struct readout_band *band)
{
    const struct program *program = painter->map->program;
    const uint32_t count = program->readouts.count;
    band->count = 0;
    band->rows = 0;
    for (uint32_t i = 0; i < count && band->count < BAND_MAX_READOUTS; i++) {
        const struct readout *readout =
            &program->readouts.at[left == AT_BOTTOM_LEFT ? count - 1 - i : i];
        if (readout->place / BAND_PLACES == left / BAND_PLACES &&
            (readout->scene == NONE || readout->scene == painter->sim->state.restartable.scene) &&
            take_reading(painter, readout, (struct subject){0}, room.columns,
                         &band->readings[band->count]))
            stack(band, room);
    }
}

/* Returns how many rows it took, of at most `most_rows`. */
static int32_t draw_band(koma_painter *painter, enum readout_place left, koma_area room,
                         int32_t most_rows)
{
    struct readout_band band;
    gather(painter, left, area_inset(room, 1, 0), &band);
    koma_area strip = room;
    strip.rows = min32(band.rows, most_rows);
    strip.row += (room.rows - strip.rows) * ((int32_t)left / BAND_PLACES) / 2;
    const struct canvas canvas = canvas_within(&painter->canvas, strip);
    for (uint32_t i = 0; i < band.count; i++) {
        struct reading *reading = &band.readings[i];
        koma_area *area = &reading->area;
        area->row =
            strip.row + (left == AT_BOTTOM_LEFT ? strip.rows - area->row - area->rows : area->row);
        /* A plate with a margin keeps it apart from the scenery. */
        canvas_erase(&canvas, area_inset(*area, -1, 0), reading->readout->style);
        draw_reading(painter, &canvas, reading);
    }
    return strip.rows;
}

void readouts_draw_fixed(koma_painter *painter, koma_area *room)
{
    if (painter->map->program->readouts.count == 0)
        return;
    area_take_top(room, draw_band(painter, AT_TOP_LEFT, *room, room->rows / 2));
    room->rows -= draw_band(painter, AT_BOTTOM_LEFT, *room, room->rows / 2);
    draw_band(painter, AT_LEFT, *room, room->rows);
}
