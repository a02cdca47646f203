/* All that differs between runs of plain Lua, and all that escapes its count hook. */
#include "sim/script/script.h"
#include "tests/unit/support.h"

#include <stdio.h>
#include <string.h>

#define GAME                                                                                                 \
    FIELD("teams: [red, blue]\nscripts: rules.lua\n")                                                        \
    "  - {unit: scout, team: red, at: [5, 5]}\n"

static tt_match *run(const char *rules)
{
    return start_scripted(GAME, NULL, rules);
}

static void assert_gives(const char *expression, const char *expected)
{
    char rules[1024];
    snprintf(rules, sizeof rules, "print((function() %s end)())", expression);
    tt_match *match = run(rules);
    const tt_level *level = &match->sim->level;
    assert_string_equal(level->fault.reason ? level->fault.message : level->printed.items, expected);
    end_match(match);
}

/* The body runs in a tick, on line 2. */
static void assert_stopped(const char *body, tt_reason reason, const char *message)
{
    char rules[1024];
    snprintf(rules, sizeof rules, "on.tick(function()\n%s\nend)", body);
    tt_match *match = run(rules);
    tape recording;
    tape_start(&recording, match);
    tt_result result = play_out(match, 2000);
    const tt_fault *fault = &match->sim->level.fault;
    assert_int_equal(result.outcome, TT_ABORTED);
    assert_non_null(strstr(fault->message, message));
    assert_int_equal(result.reason, reason);
    assert_string_equal(fault->file, "rules.lua");
    assert_int_equal(fault->line, 2);
    assert_tape_verifies(&recording, match);
}

static void assert_burns_out(const char *body)
{
    assert_stopped(body, TT_BY_SCRIPT_FUEL, "more than the 1000000 fuel of a tick");
}

static void assert_refused(const char *body, const char *message)
{
    assert_stopped(body, TT_BY_SCRIPT_ERROR, message);
}

static void only_the_allow_list_exists(void **state)
{
    assert_gives("local names = {} for name in pairs(_G) do names[#names + 1] = name end "
                 "return table.concat(names, ' ')",
                 "_G assert error getmetatable ipairs level math next on pairs pcall print rawequal rawget "
                 "rawlen rawset require select setmetatable string table tonumber tostring type xpcall");
    assert_gives("return string.dump, ('').dump, string.pack, math.randomseed", "nil nil nil nil");
    assert_gives("return getmetatable(''), getmetatable(level), getmetatable(true), getmetatable(on)",
                 "nil nil nil nil");
}

static void bytecode_does_not_load(void **state)
{
    ttp_file files[] = {{"game.yaml", {(const uint8_t *)GAME, strlen(GAME)}},
                        {"rules.lua", {(const uint8_t *)"\x1bLuaT", 5}}};
    ttp_buffer errors = {0};
    assert_null(tt_package_from_files((ttp_files){files, 2}, &errors));
    assert_non_null(strstr(tt_text(&errors), "binary chunk"));
    ttp_buffer_free(&errors);
}

static void pairs_and_next_go_in_the_order_of_keys(void **state)
{
#define MIXED                                                                                                \
    "local t, s = {pear = 1, apple = 1, [2.5] = 1, [-1] = 1, [true] = 1, [false] = 1, fig = 1, 7}, '' "      \
    "t[level:team('blue')], t[level:entities()[1]], t[level:team('red')] = 1, 1, 1 "
    const char *order = "false true -1 1 2.5 apple fig pear red/scout/1 red blue ";
    assert_gives(MIXED "for k in pairs(t) do s = s .. tostring(k) .. ' ' end return s", order);
    assert_gives(MIXED "for k in next, t do s = s .. tostring(k) .. ' ' end return s", order);
    assert_gives(
        "local t, s = {a = 1, b = 2, c = 3}, '' for k in pairs(t) do t.b = nil s = s .. k end return s",
        "ac");
    assert_gives("return next({}), next({z = 1, y = 2})", "nil y 2");
    assert_refused("for _ in pairs({[{}] = 1, [{}] = 2}) do end", "has no order");
    assert_refused("next({[print] = 1})", "has no order");
}

static void pairs_overflows_the_stack_at_one_depth_for_any_keys(void **state)
{
    assert_gives("local function reach(t) for _ in pairs(t) do end return 1 + (tonumber((select(2, "
                 "pcall(reach, t)))) or 0) end "
                 "local depths, count = {}, 0 for i = 1, 40 do depths[reach({['a' .. i] = 1, ['b' .. i] = "
                 "1})] = true end "
                 "for _ in pairs(depths) do count = count + 1 end return count",
                 "1");
}

static void no_text_holds_an_address(void **state)
{
    assert_gives("return {}, print, ('%s %s'):format({}, print), tostring(level:after(1, print))",
                 "table function table function timer");
    assert_gives("return setmetatable({}, {__tostring = function() return 'mine' end})", "mine");
    assert_refused("string.format('%-20p', 'text')", "no %p");
    assert_gives("return ('%%p'):format()", "%p");
    assert_refused("error({})", "table");
}

static void nan_has_no_sign(void **state)
{
    const char *ways = "return nan, nan .. '', '' .. nan, ('%f %s'):format(nan, nan), table.concat({nan}), "
                       "string.len(nan), string.upper(nan), (('x'):gsub('x', function() return nan end))";
    for (int is_negated = 0; is_negated <= 1; is_negated++) {
        char body[512];
        snprintf(body, sizeof body, "local nan = %s(0 / 0) %s", is_negated ? "-" : "", ways);
        assert_gives(body, "nan nan nan nan nan nan 3 NAN nan");
    }
    assert_refused("require(0 / 0)", "string expected, got number");
}

static void a_sort_keeps_ties_in_order(void **state)
{
    assert_gives("local t = {} for i = 1, 500 do t[i] = {i * 7 % 5, i} end "
                 "table.sort(t, function(a, b) return a[1] < b[1] end) "
                 "for i = 2, 500 do assert(t[i - 1][1] * 1000 + t[i - 1][2] < t[i][1] * 1000 + t[i][2]) end "
                 "return t[1][2], t[500][2]",
                 "5 497");
}

static void random_numbers_follow_from_the_seed(void **state)
{
    const char *rules = "print(math.random(), math.random(1000), math.random(-5, 5))";
    tt_match *match = run(rules), *again = run(rules);
    tt_match_plan plan = match->plan;
    plan.setup.seed++;
    tt_match *other = tt_match_create(&plan);
    assert_string_equal(match->sim->level.printed.items, again->sim->level.printed.items);
    assert_string_not_equal(match->sim->level.printed.items, other->sim->level.printed.items);
    tt_match_free(other);
    end_match(match);
    end_match(again);
    assert_gives("local seen = {} for _ = 1, 200 do seen[math.random(-1, 2)] = true end "
                 "return seen[-2], seen[-1], seen[0], seen[1], seen[2], seen[3]",
                 "nil true true true true nil");
}

/* The C library's last digits are others, and differ between machines. These must not. */
static void powers_and_trigonometry_give_the_same_bits_everywhere(void **state)
{
    assert_gives("local seven = 7 return ('%a %a %a %a'):format(seven ^ 1.3, 1.1 ^ 77, math.sin(100), "
                 "math.log(seven))",
                 "0x1.9195bf636bf18p+3 0x1.80bf93db06defp+10 -0x1.03425b78c4d99p-1 0x1.f2272ae325a56p+0");
    assert_gives("return 2 ^ 10, 2 ^ -2, 9 ^ 0.5, -2 ^ 2, 2 ^ 3 ^ 2, math.sin(math.pi), math.cos(math.pi)",
                 "1024.0 0.25 3.0 -4.0 512.0 0.0 -1.0");
}

static void a_length_depends_only_on_the_keys(void **state)
{
    assert_gives("local grown, written = {}, {1, 2, nil, 4, nil, nil, nil, 8, nil} "
                 "for _, i in ipairs({8, 4, 2, 1}) do grown[i] = i end "
                 "local emptied = {} for i = 1, 100 do emptied[i] = i end "
                 "for i = 1, 100 do emptied[i] = written[i] end "
                 "return #grown, #written, #emptied, rawlen(emptied), select('#', table.unpack(written))",
                 "8 8 8 8 8");
    assert_gives("return #setmetatable({}, {__len = function() return 5 end}), #'four', #{}", "5 4 0");
}

static void rewritten_operators_mean_what_was_written(void **state)
{
    assert_gives("local t = {1, 2} return#t, -#t, #t ^ 0, 2 ^ #t, #t + 1, not #t, #t .. #t, 1 .. 2 + 3",
                 "attempt to perform arithmetic on a table value");
    assert_gives("local t = {1, 2} return#t, -#t, 2 ^ #t, #t + 1, not #t, #t .. #t, 1 .. 2 + 3, 2^.5^-1",
                 "2 -2 4.0 3 false 22 15 4.0");
    assert_gives("return '#^..' .. \"\\\"#\" --[=[ ]] # ]=] .. [==[^]]..]==] .. select('#', 1, 2) -- #\n",
                 "#^..\"#^]]..2");
    assert_gives("return (function(...) return ... ..'x', #{...} end)('a', 'b')", "ax 2");
    assert_refused("return true .. 'x'", "attempt to concatenate a boolean value");
    assert_refused("return 'x' .. nil", "attempt to concatenate a nil value");
    assert_refused("return false ^ 2", "attempt to perform arithmetic on a boolean value");
    assert_refused("return '2' ^ 2", "attempt to perform arithmetic on a string value");
    assert_refused("return #nil", "attempt to get length of a nil value");
}

static void no_script_can_tell_of_a_collection(void **state)
{
    assert_refused("setmetatable({}, {__gc = function() while true do end end})", "cannot have __gc");
    assert_refused("setmetatable({}, {__mode = 'v'})", "cannot have __mode");
    assert_gives(
        "local meta, finalized = {}, false local cache = setmetatable({{}}, meta) setmetatable({}, meta) "
        "meta.__mode, meta.__gc = 'v', function() finalized = true end "
        "for _ = 1, 100000 do local _ = {} end return cache[1], meta.__mode, finalized",
        "table v false");
}

static void metatables_work_as_in_lua(void **state)
{
    assert_gives("local Base = {} local Kind = setmetatable({}, Base) local one = setmetatable({}, Kind) "
                 "Base.__index, Kind.__index, Base.size = Base, Kind, 3 one.age = 4 "
                 "return one.size, one.none, rawget(one, 'age'), getmetatable(one) == Kind, one == Kind, "
                 "getmetatable(setmetatable(one, nil)), one.size",
                 "3 nil 4 true false nil nil");
    assert_gives(
        "local meta, log = {}, {} local t = setmetatable({}, meta) "
        "for _, event in ipairs({'add', 'unm', 'shl', 'concat', 'pow', 'len', 'index'}) do "
        "  meta['__' .. event] = function(a) return event .. (a == t and 1 or 2) end end "
        "meta.__newindex, meta.__eq, meta.__lt = log, type, type t.x = 5 "
        "meta.__call = function(_, ...) return ... end "
        "return '1' + t, -t, t << 1, t .. 'x', 'x' .. t, 2 ^ t, #t, t.x, log.x, t == {}, 1 < t, t(6, 7)",
        "add2 unm1 shl1 concat1 concat2 pow2 len1 index1 5 true true 6 7");
    assert_gives("return getmetatable(setmetatable({}, {__metatable = 'shut'}))", "shut");
    assert_refused("setmetatable(setmetatable({}, {__metatable = false}), {})", "protected metatable");
    assert_refused("setmetatable(on, nil)", "protected metatable");
    assert_refused("return setmetatable({}, {}) * 2",
                   "this needs a __mul, which the table's metatable lacks");
}

static void no_chain_of_metamethods_escapes_the_count(void **state)
{
    assert_refused("local t = {} setmetatable(t, {__call = t})()", "stack overflow");
    assert_refused("local t = {} setmetatable(t, t).__index = t return t.x", "stack overflow");
    assert_refused("local f = type for _ = 1, 999 do f = setmetatable({}, {__call = f}) end f()",
                   "stack overflow");
}

static void a_loop_runs_out_of_fuel_at_its_own_line(void **state)
{
    assert_burns_out("while true do end");
    assert_burns_out("local function again() return again() end again()");
    assert_refused("local function wider(...) return wider(1, ...) end wider()", "stack overflow");
    assert_refused("local function deeper() return 1 + deeper() end deeper()", "stack overflow");
    assert_refused("local t = {} setmetatable(t, {__index = function(_, k) return t[k] end}) return t.x",
                   "stack overflow");
}

static void pcall_catches_errors_but_no_limit(void **state)
{
    assert_gives("return select(2, pcall(error, 'a')), select(2, xpcall(error, function(e) return e .. 'c' "
                 "end, 'b')), "
                 "pcall(math.max, 1, 2)",
                 "a bc true 2");
    assert_burns_out("while true do pcall(function() while true do end end) end");
    assert_burns_out("local function spin() while true do end end while true do xpcall(spin, spin) end");
    assert_burns_out("while true do xpcall(error, function() while true do end end) end");
}

static void closing_a_variable_cannot_outlast_a_limit(void **state)
{
    assert_burns_out("local t = {} local function spin() local _ <close> = t while true do end end "
                     "setmetatable(t, {__close = spin}) spin()");
}

static void a_pattern_pays_before_it_backtracks(void **state)
{
    static const char *const calls[] = {"find(p)", "match(p)", "gmatch(p)()", "gsub(p, '')"};
    for (int i = 0; i < TT_COUNT_OF(calls); i++) {
        char body[256];
        snprintf(body, sizeof body, "local p = ('a*'):rep(30) .. 'b'; ('a'):rep(60):%s", calls[i]);
        assert_burns_out(body);
    }
    assert_burns_out("('a'):rep(60):find(('a?'):rep(60) .. ('a'):rep(60))");
    assert_burns_out("('a'):rep(99):find(('[a%]]-'):rep(20) .. 'b')");
    assert_burns_out("('a'):rep(99):find('%[' .. '?' .. ('a*'):rep(20) .. 'b%]')");
    assert_burns_out("('[x' .. ('a'):rep(99)):find('%b[x' .. ('a*'):rep(20) .. 'b]')");
    assert_burns_out("('x%[' .. ('a'):rep(99)):find('%bx%%[' .. ('a*'):rep(20) .. 'b]')");
    assert_gives("local step = ('ab'):gmatch('a[') return pcall(step), pcall(step)", "false true");
    assert_gives("return ('f(a(b))c'):match('%b()')", "(a(b))");
    assert_gives("return ('ore=12'):match('^(%a+)=([%d.-]+)$')", "ore 12");
    assert_gives("return ('a'):rep(60):find(('a*'):rep(30), 1, true)", "nil");
}

static void a_string_cannot_grow_long(void **state)
{
    assert_gives("return #string.rep('', math.maxinteger), #string.rep('ab', 2048), #string.rep('x', -1)",
                 "0 4096 0");
    static const char *const bodies[] = {
        "string.rep('x', 1 << 40)",
        "string.rep('', 1 << 40, 'x')",
        "local s = 'x' while true do s = s .. s end",
        "local s = ('x'):rep(4000) string.format('%s%s', s, s)",
        "local s = ('x'):rep(4000) table.concat({s, s})",
        "('x'):rep(100):gsub('x', ('y'):rep(100))",
    };
    for (int i = 0; i < TT_COUNT_OF(bodies); i++)
        assert_refused(bodies[i], "a string has at most 4096 bytes");
    assert_refused("string.char(0)", "zero byte");
    assert_refused("string.format('%c', 0)", "zero byte");
    assert_burns_out("local s = ('x'):rep(4000) for _ = 1, 5000 do s:upper() end");
}

static void work_on_a_table_burns_fuel(void **state)
{
    assert_burns_out("table.move({}, 1, 1 << 60, 2)");
    assert_burns_out("table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)");
    assert_burns_out("table.concat(setmetatable({}, {__index = function() return '' end}), '', 1, 1 << 60)");
    assert_burns_out("local t = {} for i = 1, 10000 do t[i] = i end for _ = 1, 100 do next(t) end");
    assert_refused("table.unpack({}, math.mininteger, math.maxinteger)", "at most 250 values");
}

static void the_limit_on_memory_is_met_at_the_same_place(void **state)
{
    const char *hoard =
        "t = t or {} for i = 1, 3000 do t[#t + 1] = {['k' .. i] = i}; t[#t]['k' .. i] = nil end";
    assert_stopped(hoard, TT_BY_SCRIPT_MEMORY, "more than 8 MiB");
    assert_stopped("local t, s = {}, ('x'):rep(4000) for i = 1, 3000 do t[i] = s .. i end",
                   TT_BY_SCRIPT_MEMORY, "8 MiB");
}

static void garbage_does_not_count(void **state)
{
    tt_match *match = run("kept, s = {}, ('x'):rep(4000) for i = 1, 60000 do kept[i] = {i} end\n"
                          "on.tick(function() for i = 1, 3000 do local _ = s .. i end end)");
    advance(match, 10);
    assert_int_equal(match->sim->level.fault.reason, TT_NO_REASON);
    end_match(match);
}

static void equal_short_strings_count_once_whether_or_not_lua_shares_them(void **state)
{
    assert_gives("local t, s = {}, ('x'):rep(160) for i = 1, 50000 do t[i] = s:upper() end "
                 "for _ = 1, 600000 do end return #t",
                 "50000");
}

static void a_cancelled_timer_holds_no_memory(void **state)
{
    tt_match *match = run("on.tick(function() for _ = 1, 8000 do level:after(600, print):cancel() end end)");
    advance(match, 40);
    assert_int_equal(match->sim->level.fault.reason, TT_NO_REASON);
    end_match(match);
}

static void memory_that_hides_from_the_census_meets_a_ceiling(void **state)
{
    tt_match *match =
        run("local hoard = {}\n"
            "on.tick(function()\n"
            "  local t = {} for i = 1, 140000 do t[i] = i end for i = 1, 140000 do t[i] = nil end\n"
            "  hoard[#hoard + 1] = t\n"
            "end)");
    assert_int_equal(play_out(match, 100).reason, TT_BY_SCRIPT_MEMORY);
    end_match(match);
}

static int64_t now_ms;

static int64_t hurried_clock(void)
{
    return now_ms += 1000;
}

static void a_script_that_stalls_is_stopped_by_the_clock(void **state)
{
    tt_match *match = run("on.tick(function() for _ = 1, level.tick * 10000 do end end)");
    match->sim->level.cpu_ms = hurried_clock;
    assert_result(match, TT_ABORTED, TT_BY_SCRIPT_STALL, 0, 3);
}

static void a_fault_after_a_hook_has_its_line(void **state)
{
    assert_refused("level:entities()[1]:damage(1) on.damage(function() return false end)",
                   "must be a number, not false");
}

static void an_error_is_one_line_of_unicode(void **state)
{
    assert_gives("error('a\\nb\\27[0m\\255', 0)", "a b [0m?");
    tt_match *match = run("error(('\\u{e9}'):rep(1000) .. 'x', 0)");
    assert_int_equal(strlen(match->sim->level.fault.message), 500);
    assert_true(tt_is_printable(match->sim->level.fault.message));
    end_match(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_allow_list_exists),
        cmocka_unit_test(bytecode_does_not_load),
        cmocka_unit_test(pairs_and_next_go_in_the_order_of_keys),
        cmocka_unit_test(pairs_overflows_the_stack_at_one_depth_for_any_keys),
        cmocka_unit_test(no_text_holds_an_address),
        cmocka_unit_test(nan_has_no_sign),
        cmocka_unit_test(a_sort_keeps_ties_in_order),
        cmocka_unit_test(random_numbers_follow_from_the_seed),
        cmocka_unit_test(powers_and_trigonometry_give_the_same_bits_everywhere),
        cmocka_unit_test(a_length_depends_only_on_the_keys),
        cmocka_unit_test(rewritten_operators_mean_what_was_written),
        cmocka_unit_test(no_script_can_tell_of_a_collection),
        cmocka_unit_test(metatables_work_as_in_lua),
        cmocka_unit_test(no_chain_of_metamethods_escapes_the_count),
        cmocka_unit_test(a_loop_runs_out_of_fuel_at_its_own_line),
        cmocka_unit_test(pcall_catches_errors_but_no_limit),
        cmocka_unit_test(closing_a_variable_cannot_outlast_a_limit),
        cmocka_unit_test(a_pattern_pays_before_it_backtracks),
        cmocka_unit_test(a_string_cannot_grow_long),
        cmocka_unit_test(work_on_a_table_burns_fuel),
        cmocka_unit_test(the_limit_on_memory_is_met_at_the_same_place),
        cmocka_unit_test(garbage_does_not_count),
        cmocka_unit_test(equal_short_strings_count_once_whether_or_not_lua_shares_them),
        cmocka_unit_test(a_cancelled_timer_holds_no_memory),
        cmocka_unit_test(memory_that_hides_from_the_census_meets_a_ceiling),
        cmocka_unit_test(a_script_that_stalls_is_stopped_by_the_clock),
        cmocka_unit_test(a_fault_after_a_hook_has_its_line),
        cmocka_unit_test(an_error_is_one_line_of_unicode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
