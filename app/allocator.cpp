// A cluster is millions of small objects. glibc's allocator keeps each thread's freed memory to itself, and holds a
// lock that the window needs while it tidies that up. jemalloc hands it back on a thread of its own, a second after its
// use. Each watched cluster has its threads, so their caches take only a few small objects.

#include <jemalloc/jemalloc.h>

const char* malloc_conf =
    "background_thread:true,dirty_decay_ms:1000,muzzy_decay_ms:0,tcache_max:1024,tcache_nslots_small_max:32";
