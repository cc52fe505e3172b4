// The other side of direct.cs.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdint.h>
#include <unistd.h>

// Generated code lies in no file, and the general path's routine does.
#define IS_DIRECT() (!dladdr(__builtin_return_address(0), &(Dl_info){0}))

int is_direct(void) { return IS_DIRECT(); }
int is_aligned(void) { return (uintptr_t)__builtin_frame_address(0) % 16 == 0; }
int64_t same(int64_t value) { return value; }
float halve(float value) { return value / 2; }
void store(int *place, int value) { *place = value; }
void say(int length) { (void)!write(1, "native\n", length); }

double mixed(int8_t a, float b, uint16_t c, double d, int e, int64_t f, int16_t g, uint8_t h) {
    return a + 1e1 * b + 1e2 * c + 1e3 * d + 1e4 * e + 1e5 * f + 1e6 * g + 1e7 * h;
}

int seven(int a, int b, int c, int d, int e, int f, int g) {
    return a + 10 * b + 100 * c + 1000 * d + 10000 * e + 100000 * f + 1000000 * g;
}

// Gives what it found.
int swap_errno(int error) {
    int found = errno;
    errno = error;
    return found;
}

// Says in the thousands whether it was called directly.
int call_if_given(int (*function)(void)) { return 1000 * IS_DIRECT() + (function ? function() : 0); }

// Blocks until there is a byte to read.
int take(int descriptor) {
    char byte = 0;
    return descriptor >= 0 && read(descriptor, &byte, 1) == 1 ? byte : -1;
}

int give(int descriptor, char byte) { return write(descriptor, &byte, 1); }
