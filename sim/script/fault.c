/* Turns an error or a limit into a fault that reads the same in every run. */
#include "sim/script/state.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_MESSAGE = 500 };

void tt_raise(lua_State *lua, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    luaL_where(lua, 1);
    lua_pushvfstring(lua, format, arguments);
    va_end(arguments);
    lua_concat(lua, 2);
    lua_error(lua);
    abort();
}

const char *tt_keep_text(tt_arena *arena, const char *text, size_t limit_bytes)
{
    size_t size = strnlen(text, limit_bytes);
    while (size > 0 && (text[size] & 0xc0) == 0x80)
        size--;
    char *kept = tt_arena_text(arena, text, size);
    json_t *as_unicode = json_stringn(kept, size);
    for (unsigned char *byte = (unsigned char *)kept; *byte; byte++)
        if (*byte < ' ' || (*byte >= 0x7f && !as_unicode))
            *byte = *byte < ' ' ? ' ' : '?';
    json_decref(as_unicode);
    return kept;
}

static const char *describe_call(tt_arena *arena, const lua_Debug *call)
{
    char text[LONGEST_MESSAGE];
    int place = snprintf(text, sizeof text, "%.256s:%d: in ", call->source + 1, call->currentline);
    bool has_name = call->name && strcmp(call->name, "?") != 0 && strcmp(call->namewhat, "metamethod") != 0;
    if (strcmp(call->what, "main") == 0)
        snprintf(text + place, sizeof text - place, "the main chunk");
    else if (has_name)
        snprintf(text + place, sizeof text - place, "function '%.64s'", call->name);
    else
        snprintf(text + place, sizeof text - place, "the function from line %d", call->linedefined);
    return tt_keep_text(arena, text, sizeof text);
}

/* What follows the call's place, if the message starts with that, and else NULL. */
static const char *past_place(const char *message, const lua_Debug *call)
{
    char place[LUA_IDSIZE + 16];
    int length = snprintf(place, sizeof place, "%s:%d: ", call->short_src, call->currentline);
    return strncmp(message, place, length) == 0 ? message + length : NULL;
}

/* The fault's place is the call that the message names, or else the innermost. Returns the bare message. */
static const char *trace(lua_State *lua, tt_fault *fault, const char *message)
{
    const char *bare = NULL;
    lua_Debug call;
    for (int depth = 0; lua_getstack(lua, depth, &call); depth++) {
        lua_getinfo(lua, "Sln", &call);
        if (call.currentline <= 0)
            continue; /* it is built in */
        if (fault->call_count < TT_MAX_TRACED_CALLS)
            fault->calls[fault->call_count++] = describe_call(&fault->arena, &call);
        if (!fault->file || (!bare && past_place(message, &call))) {
            bare = past_place(message, &call);
            fault->file = tt_arena_string(&fault->arena, call.source + 1);
            fault->line = call.currentline;
        }
    }
    const char *after_prelude = strncmp(message, "?:", 2) == 0 ? strchr(message, ' ') : NULL;
    return bare ? bare : after_prelude ? after_prelude + 1 : message;
}

void tt_call_script(lua_State *lua, int value_count)
{
    lua_pushvalue(lua, -1 - value_count);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &tt_level_of(lua)->fault);
    lua_call(lua, value_count, 1);
}

/* For a fault that comes after it has returned, as from its answer. */
static void blame_last_called(lua_State *lua, tt_fault *fault)
{
    lua_Debug function;
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, fault) == LUA_TNIL) {
        lua_pop(lua, 1);
    } else if (lua_getinfo(lua, ">S", &function) && *function.source == '@') {
        fault->file = tt_arena_string(&fault->arena, function.source + 1);
        fault->line = function.linedefined;
    }
}

void tt_note_fault(lua_State *lua, tt_reason reason, const char *message)
{
    tt_fault *fault = &tt_level_of(lua)->fault;
    if (fault->reason)
        return;
    fault->reason = reason;
    fault->message = tt_keep_text(&fault->arena, trace(lua, fault, message), LONGEST_MESSAGE);
    if (!fault->file)
        blame_last_called(lua, fault);
}

int tt_lua_note_error(lua_State *lua)
{
    if (!tt_script_of(lua)->meter.is_halted)
        tt_note_fault(lua, TT_BY_SCRIPT_ERROR, tt_push_plain_text(lua, 1));
    return 1;
}
