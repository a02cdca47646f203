#include "server/util/curl.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

#define ROW(name) {"curl_" #name, offsetof(tt_curl, name)},

static const struct {
    const char *name;
    size_t offset;
} functions[] = {TT_CURL_FUNCTIONS(ROW)};

static bool find_functions(tt_curl *curl, void *library)
{
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        void *address = dlsym(library, functions[i].name);
        if (!address)
            return false;
        memcpy((char *)curl + functions[i].offset, &address, sizeof address);
    }
    return true;
}

bool tt_curl_load(tt_curl *curl, tt_error *error)
{
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    return (library && find_functions(curl, library)) ||
           tt_error_set(error, "cannot load libcurl (%s); install it, on Debian as libcurl4", dlerror());
}
