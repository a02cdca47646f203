#ifndef TT_UTIL_LIST_H
#define TT_UTIL_LIST_H

/* Takes a pointer out of a TT_LIST, if it is there. The others keep their order. */
#define TT_REMOVE(list, pointer)                                                                             \
    do {                                                                                                     \
        int kept_ = 0;                                                                                       \
        for (int at_ = 0; at_ < (list).count; at_++)                                                         \
            if ((list).items[at_] != (pointer))                                                              \
                (list).items[kept_++] = (list).items[at_];                                                   \
        (list).count = kept_;                                                                                \
    } while (0)

#endif
