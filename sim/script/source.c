#include "sim/script/source.h"

#include "sim/script/state.h"
#include "sim/script/tokens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const char tt_prelude[]; /* prelude.lua */

typedef TT_LIST(char) byte_list;

typedef struct {
    const char *file;
    tt_require_listener listener;
    tt_problems *problems;
    lua_State *lua;
    byte_list text, code;
} compiler;

static void add(byte_list *list, const char *bytes, size_t size)
{
    int start = list->count;
    list->count += (int)size;
    TT_RESERVE(*list, list->count);
    if (list->items)
        memcpy(list->items + start, bytes, size);
}

/* What Lua does for these three can differ between runs, and no hook sees it. With a boolean beside them they
 * keep their precedence, and call the metamethods of operators.c. */
static const char *replacement_for(tt_token token)
{
    static const char *const pairs[][2] = {{"#", " false^"}, {"^", "^true^"}, {"..", "..true.. "}};
    for (int i = 0; i < TT_COUNT_OF(pairs); i++)
        if (tt_token_is(token, pairs[i][0]))
            return pairs[i][1];
    return NULL;
}

static void heed_require(const compiler *self, tt_token token)
{
    tt_token name = tt_token_after(token);
    bool has_brackets = tt_token_is(name, "(");
    name = has_brackets ? tt_token_after(name) : name;
    if (!name.is_string || *name.start == '[' || (has_brackets && !tt_token_is(tt_token_after(name), ")")))
        return;
    tt_module_file written;
    snprintf(written.text, sizeof written.text, "%.*s", (int)(name.end - name.start - 2), name.start + 1);
    self->listener.hear(self->listener.context, written.text, name.place);
}

/* Only Lua can tell what its escapes stand for. */
static void check_string(const compiler *self, tt_token token)
{
    lua_State *lua = self->lua;
    lua_pushliteral(lua, "return ");
    lua_pushlstring(lua, token.start, token.end - token.start);
    lua_concat(lua, 2);
    luaL_loadbufferx(lua, lua_tostring(lua, -1), lua_rawlen(lua, -1), "=", "t");
    lua_call(lua, 0, 1);
    const char *flaw = tt_flaw_of_string(lua);
    if (flaw)
        tt_problem_at(self->problems, token.place, "%s", flaw);
    lua_settop(lua, 0);
}

static void check_token(const compiler *self, tt_token before, tt_token token)
{
    bool is_long = token.end - token.start > TT_LONGEST_STRING;
    if (token.is_string && (is_long || memchr(token.start, '\\', token.end - token.start)))
        check_string(self, token);
    else if (is_long)
        tt_problem_at(self->problems, token.place, "a name has at most %d bytes", TT_LONGEST_STRING);
    if (self->listener.hear && tt_token_is(token, "require") && !tt_token_is(before, ".") &&
        !tt_token_is(before, ":"))
        heed_require(self, token);
}

/* Every token stays on its line. */
static void rewrite(compiler *self, const char *source)
{
    tt_token before = {source, .end = source}, token = tt_first_token(self->file, source);
    for (; token.start < token.end; before = token, token = tt_token_after(token)) {
        check_token(self, before, token);
        const char *replacement = replacement_for(token);
        add(&self->text, before.end, (replacement ? token.start : token.end) - before.end);
        if (replacement)
            add(&self->text, replacement, strlen(replacement));
    }
    TT_APPEND(self->text, '\0');
}

/* Leaves the function or the error on the stack. */
static bool parse(const compiler *self, const char *text, const char *chunk_name)
{
    return luaL_loadbufferx(self->lua, text, strlen(text), chunk_name, "t") == LUA_OK;
}

/* A chunk with an empty name has errors that read ":LINE: cause". */
static bool check_syntax(const compiler *self, const char *text)
{
    if (parse(self, text, "="))
        return true;
    const char *message = lua_tostring(self->lua, -1), *cause = strstr(message, ": ");
    tt_place place = {self->file, 0, 1};
    for (const char *digit = message + 1; *message == ':' && *digit >= '0' && *digit <= '9'; digit++)
        place.line = place.line * 10 + (*digit - '0');
    tt_problem_at(self->problems, place, "%s", cause ? cause + 2 : message);
    return false;
}

static int take_code(lua_State *lua, const void *bytes, size_t size, void *code)
{
    add(code, bytes, size);
    return 0;
}

/* The source is parsed as it is first, so that errors quote what was written. */
static void translate(compiler *self, const char *source, bool is_stripped)
{
    if (!check_syntax(self, source))
        return;
    rewrite(self, source);
    if (parse(self, self->text.items, lua_pushfstring(self->lua, "@%s", self->file)))
        lua_dump(self->lua, take_code, &self->code, is_stripped);
    else
        check_syntax(self, self->text.items);
}

static tt_module compile(compiler self, const char *source, bool is_stripped, tt_arena *arena)
{
    self.lua = luaL_newstate();
    if (!self.lua)
        abort();
    translate(&self, source, is_stripped);
    tt_module module = {tt_arena_string(arena, self.file),
                        tt_arena_copy(arena, self.code.items, self.code.count, 1), self.code.count};
    lua_close(self.lua);
    free(self.text.items);
    free(self.code.items);
    return module;
}

tt_module tt_compile(const char *file, const char *source, size_t size, tt_require_listener listener,
                     tt_arena *arena, tt_problems *problems)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    tt_arena scratch = {0};
    const char *text = tt_arena_text(&scratch, source, size);
    if (strlen(text) < size) {
        tt_problem_at(problems, (tt_place){.file = file}, "it is not Lua source; save it as UTF-8 text");
        text = "";
    }
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    tt_module module = compile((compiler){file, listener, .problems = problems}, text, false, arena);
    tt_arena_free(&scratch);
    return module;
}

/* It has no line numbers, so errors point at whoever called it. */
tt_module tt_compile_prelude(tt_arena *arena, tt_problems *problems)
{
    return compile((compiler){"prelude.lua", .problems = problems}, tt_prelude, true, arena);
}

tt_module_file tt_module_file_of(const char *name)
{
    tt_module_file file = {""};
    size_t length = strlen(name);
    if (length == 0 || length + sizeof ".lua" > sizeof file.text || strchr(name, '\\'))
        return file;
    snprintf(file.text, sizeof file.text, "%s.lua", name);
    for (size_t i = 0; i < length; i++)
        if (file.text[i] == '.')
            file.text[i] = '/';
    bool has_empty_part = *file.text == '/' || strstr(file.text, "//") || file.text[length - 1] == '/';
    return has_empty_part ? (tt_module_file){""} : file;
}
