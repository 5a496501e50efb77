#include "core/base/fixed.h"

#include "core/base/root.h"

enum {
    QUARTER_TURN = TURN / 4,
    SLOPE_STEPS = 64,
    SLOPE_FRACTION = 1 << 16,
};

/* sin(n degrees) * DIRECTION_ONE. Each table has one entry to spare, for interpolation. */
static const int32_t SINES[] = {
    0,          18739379,   37473049,   56195305,   74900443,   93582766,   112236583,  130856211,
    149435979,  167970228,  186453311,  204879599,  223243478,  241539355,  259761657,  277904834,
    295963357,  313931728,  331804471,  349576144,  367241333,  384794656,  402230767,  419544355,
    436730145,  453782903,  470697435,  487468587,  504091252,  520560366,  536870912,  553017922,
    568996477,  584801711,  600428808,  615873009,  631129609,  646193961,  661061475,  675727625,
    690187940,  704438018,  718473518,  732290163,  745883746,  759250125,  772385229,  785285058,
    797945680,  810363241,  822533958,  834454122,  846120104,  857528349,  868675383,  879557810,
    890172315,  900515665,  910584710,  920376381,  929887697,  939115760,  948057759,  956710970,
    965072759,  973140576,  980911966,  988384560,  995556083,  1002424350, 1008987269, 1015242840,
    1021189159, 1026824413, 1032146887, 1037154959, 1041847103, 1046221891, 1050277989, 1054014162,
    1057429273, 1060522280, 1063292242, 1065738315, 1067859754, 1069655912, 1071126243, 1072270298,
    1073087729, 1073578288, 1073741824, 1073578288};

/* atan(n / SLOPE_STEPS), as an angle. */
static const int32_t ARCTANGENTS[] = {
    0,      5371,   10739,  16103,  21458,  26803,  32135,  37451,  42750,  48028,  53284,
    58515,  63718,  68892,  74035,  79144,  84217,  89254,  94252,  99209,  104124, 108996,
    113822, 118603, 123336, 128021, 132657, 137242, 141776, 146259, 150689, 155066, 159390,
    163661, 167877, 172039, 176147, 180200, 184198, 188143, 192032, 195868, 199649, 203377,
    207051, 210672, 214240, 217756, 221219, 224631, 227992, 231303, 234563, 237774, 240936,
    244050, 247116, 250134, 253107, 256033, 258914, 261751, 264544, 267293, 270000, 272665};

static int32_t interpolate(const int32_t *table, uint32_t position, uint32_t step)
{
    const int32_t *entry = table + position / step;
    return entry[0] + (int32_t)((int64_t)(entry[1] - entry[0]) * (position % step) / step);
}

const uint16_t INVERSE_ROOTS[] = {
    32515, 32026, 31558, 31111, 30682, 30270, 29874, 29494, 29127, 28774, 28434, 28105,
    27787, 27480, 27183, 26895, 26617, 26346, 26084, 25830, 25583, 25342, 25109, 24882,
    24660, 24445, 24235, 24031, 23831, 23637, 23447, 23262, 23080, 22904, 22731, 22562,
    22396, 22235, 22077, 21922, 21770, 21621, 21476, 21333, 21193, 21056, 20921, 20789,
    20660, 20533, 20408, 20285, 20165, 20047, 19930, 19816, 19704, 19594, 19485, 19378,
    19273, 19170, 19068, 18968, 18870, 18773, 18677, 18583, 18490, 18399, 18309, 18220,
    18133, 18047, 17962, 17878, 17795, 17714, 17634, 17554, 17476, 17399, 17323, 17248,
    17174, 17100, 17028, 16957, 16886, 16817, 16748, 16680, 16613, 16546, 16481, 16416};

uint32_t square_root(uint64_t value)
{
    return value ? root_of(value, radicand_of(value)) : 0;
}

koma_fixed vec_length(koma_vec v)
{
    return clamp32(square_root((uint64_t)vec_dot(v, v)), 0, INT32_MAX);
}

koma_vec vec_direction(koma_vec v)
{
    return vec_split(v).direction;
}

koma_fixed angle_wrap(int64_t angle)
{
    const koma_fixed rest = (koma_fixed)(angle % TURN);
    return rest < 0 ? rest + TURN : rest;
}

koma_vec angle_direction(koma_fixed angle)
{
    const uint32_t wrapped = (uint32_t)angle_wrap(angle);
    const uint32_t within = wrapped % QUARTER_TURN;
    const int32_t sine = interpolate(SINES, within, KOMA_DEGREE);
    const int32_t cosine = interpolate(SINES, QUARTER_TURN - within, KOMA_DEGREE);
    const uint32_t quarters = wrapped / QUARTER_TURN;
    const koma_vec turned = quarters % 2 ? (koma_vec){-sine, cosine} : (koma_vec){cosine, sine};
    return quarters < 2 ? turned : vec_negate(turned);
}

koma_fixed vec_angle(koma_vec v)
{
    if (vec_is_zero(v))
        return 0;
    const int64_t shorter = min32(abs32(v.x), abs32(v.y));
    const uint32_t slope = (uint32_t)(shorter * SLOPE_STEPS * SLOPE_FRACTION / vec_extent(v));
    koma_fixed angle = interpolate(ARCTANGENTS, slope, SLOPE_FRACTION);
    if (abs32(v.y) > abs32(v.x))
        angle = QUARTER_TURN - angle;
    if (v.x < 0)
        angle = TURN / 2 - angle;
    return angle_wrap(v.y < 0 ? -angle : angle);
}

koma_vec angle_axes(koma_fixed angle)
{
    return vec_along(angle_direction(angle), 1);
}
