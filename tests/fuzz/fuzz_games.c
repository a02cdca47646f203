/* The input is a game file and its maps, as parts. A game that loads must play the same way twice. */
#include "tests/fuzz/harness.h"
#include "tests/fuzz/numbers.h"
#include "tests/fuzz/play.h"

#include <xxhash.h>

enum { STEPS = 25 };

void fuzz_one(ttp_bytes input)
{
    ttp_files files = fuzz_parts(input);
    tt_package *package = fuzz_load(files);
    if (package) {
        fuzz_play(package, XXH3_64bits(input.data, input.size), STEPS);
        tt_package_free(package);
    }
    fuzz_parts_free(files);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    return fuzz_mutate_text(data, size, most, seed);
}
