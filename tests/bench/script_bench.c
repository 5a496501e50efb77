/* Scripts beside Lua 5.4. Each pair does the same work with locals, and must get the same result.
 */
#include <stdio.h>

#include "core/base/buffer.h"
#include "core/koma.h"
#include "tests/bench/measure.h"

enum {
    ROUNDS = 7
};

/* `koma` sets the variable `result`, and `lua` returns it. `scripts` stand outside the handler. */
static const struct workload {
    const char *name, *scripts, *koma, *lua;
} WORKLOADS[] = {
    {"for loop", "",
     "let sum = 0\nfor i in 1..5000000\nset sum = (sum + i * 3) % 1000003\nend\nset result = sum",
     "local sum = 0 for i = 1, 5000000 do sum = (sum + i * 3) % 1000003 end return sum"},
    {"while loop, branches", "",
     "let i = 0\nlet n = 0\nwhile i < 5000000\nif i % 3 == 0 or n > i\nset n += 2\nelse\n"
     "set n -= 1\nend\nset i += 1\nend\nset result = n",
     "local i, n = 0, 0 while i < 5000000 do if i % 3 == 0 or n > i then n = n + 2 else "
     "n = n - 1 end i = i + 1 end return n"},
    {"fractions", "",
     "let x = 0.0\nlet v = 1.5\nfor i in 1..2000000\nset x += v * 0.5\nif x > 100.0 or x < 0.0\n"
     "set v = -v\nend\nend\nset result = x",
     "local x, v = 0.0, 1.5 for i = 1, 2000000 do x = x + v * 0.5 if x > 100.0 or x < 0.0 then "
     "v = -v end end return math.floor(x)"},
    {"recursive calls",
     "script fib(n)\nif n < 2\nreturn n\nend\nreturn fib(n - 1) + fib(n - 2)\nend",
     "set result = fib(30)",
     "local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end "
     "return fib(30)"},
    {"small calls", "script add(a, b)\nreturn a + b\nend",
     "let n = 0\nfor i in 1..3000000\nset n = add(n, 2)\nend\nset result = n",
     "local function add(a, b) return a + b end local n = 0 for i = 1, 3000000 do n = add(n, 2) "
     "end return n"},
    {"min, max, abs", "",
     "let n = 0\nfor i in 1..1000000\nset n = max(min(n + abs(i - 500000), 99999), 7) % 9973\nend\n"
     "set result = n",
     "local min, max, abs, n = math.min, math.max, math.abs, 0 for i = 1, 1000000 do "
     "n = max(min(n + abs(i - 500000), 99999), 7) % 9973 end return n"},
    {"list: sieve", "",
     "let marks = []\nfor i in 0..1000000\npush marks, 0\nend\nlet n = 0\nfor i in 2..1000000\n"
     "if marks[i] == 0\nset n += 1\nfor j in i..1000000 step i\nset marks[j] = 1\nend\nend\nend\n"
     "set result = n",
     "local marks, n = {}, 0 for i = 1, 1000001 do marks[#marks + 1] = 0 end for i = 2, 1000000 do "
     "if marks[i] == 0 then n = n + 1 for j = i, 1000000, i do marks[j] = 1 end end end return n"},
    {"list: insertion sort", "",
     "let a = []\nfor i in 1..3000\npush a, i * 7919 % 10007\nend\nfor i in 1..len(a) - 1\n"
     "let x = a[i]\nlet j = i\nwhile j > 0 and a[j - 1] > x\nset a[j] = a[j - 1]\nset j -= 1\nend\n"
     "set a[j] = x\nend\nset result = a[1500]",
     "local a = {} for i = 1, 3000 do a[#a + 1] = i * 7919 % 10007 end for i = 2, #a do "
     "local x, j = a[i], i while j > 1 and a[j - 1] > x do a[j] = a[j - 1] j = j - 1 end a[j] = x "
     "end return a[1501]"},
    {"list: push, each, pop", "",
     "let a = []\nlet n = 0\nfor round in 1..1000\nfor i in 1..1000\npush a, i\nend\nfor x in a\n"
     "set n += x % 2\nend\nwhile len(a) > 0\nset n += pop(a) % 3\nend\nend\nset result = n",
     "local a, n = {}, 0 for round = 1, 1000 do for i = 1, 1000 do a[#a + 1] = i end "
     "for i = 1, #a do n = n + a[i] % 2 end while #a > 0 do local k = #a n = n + a[k] % 3 "
     "a[k] = nil end end return n"},
    {"list: many small ones", "",
     "let n = 0\nfor i in 1..1000000\nlet pair = [i, 2]\nset n += pair[1]\nend\nset result = n",
     "local n = 0 for i = 1, 1000000 do local pair = {i, 2} n = n + pair[2] end return n"},
    {"text", "",
     "let n = 0\nfor i in 1..300000\nlet line = \"item \" + i\nset n += len(line)\nend\nset result "
     "= n",
     "local n = 0 for i = 1, 300000 do local line = 'item ' .. i n = n + #line end return n"},
};

static double time_koma(const struct workload *workload, int32_t *result)
{
    struct buffer text = {0};
    buffer_format(&text, "koma-map 1\ntile .\nvar result\n%s\nscene a\n|.\non start\n%s\nend\n",
                  workload->scripts, workload->koma);
    const double start = cpu_seconds();
    koma_map *map = koma_map_parse(text.bytes.at, text.bytes.count, workload->name, NULL);
    koma_world *world = map ? koma_world_create(map, NULL) : NULL;
    require(world && koma_world_step(world) == KOMA_OK &&
                koma_world_get_var(world, "result", result),
            workload->name);
    koma_world_destroy(world);
    koma_map_destroy(map);
    const double spent = cpu_seconds() - start;
    buffer_free(&text);
    return spent;
}

/* By the program, which Debian builds to run faster than the library. It takes 1 ms to start. */
static double time_lua(const struct workload *workload, int32_t result)
{
    struct buffer text = {0};
    buffer_format(&text, "assert((function() %s end)() == %d)%c", workload->lua, result, '\0');
    const double spent = command_cost(ARGUMENTS("lua5.4", "-e", text.bytes.at)).cpu_seconds;
    buffer_free(&text);
    return spent;
}

int main(void)
{
    printf("%-24s %9s %9s %s\n", "Best of 7, in ms", "koma", "Lua 5.4", "Speed beside Lua");
    for (size_t i = 0; i < LENGTH(WORKLOADS); i++) {
        double best[2] = {1e9, 1e9};
        for (int32_t round = 0; round < ROUNDS; round++) {
            int32_t result = 0;
            const double own = time_koma(&WORKLOADS[i], &result);
            const double spent[2] = {own, time_lua(&WORKLOADS[i], result)};
            for (size_t side = 0; side < 2; side++)
                best[side] = spent[side] < best[side] ? spent[side] : best[side];
        }
        printf("%-24s %9.1f %9.1f %.1fx\n", WORKLOADS[i].name, best[0] * 1e3, best[1] * 1e3,
               best[1] / best[0]);
    }
    return 0;
}
