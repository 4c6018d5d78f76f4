package main

// The standard library links libc wherever there is a C compiler; without one, this file is left out too.
// glibc reserves 64 MiB of address space for each new thread's malloc, which Go hardly calls. Under a limit such
// as ulimit -v, a thread that started late would take the room that the engine had found for its heap and its table.

/*
#include <malloc.h>

__attribute__((constructor)) static void share_one_arena(void) {
#ifdef M_ARENA_MAX
	mallopt(M_ARENA_MAX, 1);
#endif
}
*/
import "C"
