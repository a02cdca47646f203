/* Few changes of bytes leave a text well-formed, and fewer put a number at the edge of its range. */
#ifndef TT_FUZZ_NUMBERS_H
#define TT_FUZZ_NUMBERS_H

#include <stddef.h>
#include <stdint.h>

/* A target that defines this replaces libFuzzer's mutator. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

/* Half of the time it replaces a number in the text, and else leaves the change to libFuzzer. */
size_t fuzz_mutate_text(uint8_t *data, size_t size, size_t most, unsigned seed);

#endif
