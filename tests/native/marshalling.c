// The other side of marshalling.cs.
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct { char name[6]; int is_set; char initial; short marks[3]; char *note; } Record;
typedef struct { int x, y; } Point;
typedef struct __attribute__((packed)) { char tag; double weight; } Packed;
typedef union { float real; int bits; } Either;

int wide_length(const short *text) { int length = 0; while (text[length]) length++; return length; }
char *joined(char **words, int count) { char *all = calloc(100, 1); while (count--) strcat(all, *words++); return all; }
void replace(char **text) { free(*text); *text = strdup("replaced"); }
void append(char *text) { strcat(text, " and more"); }
void negate(int *flags, int count) { while (count--) flags[count] = !flags[count]; }
void squares(int **made, int *count) { *made = malloc(3 * sizeof(int)); for (*count = 0; *count < 3; ++*count) (*made)[*count] = *count * *count; }
int weigh(Record record) { return strlen(record.name) + record.is_set + record.initial + record.marks[2] + strlen(record.note); }
void change(Record *record) { strcpy(record->name, "new"); record->is_set = 0; record->marks[1] = 7; replace(&record->note); }
void swap(Point *point) { *point = (Point){ point->y, point->x }; }
double odd_ones(Packed packed, Either either) { return packed.tag + packed.weight + either.real; }
int halve(int number, int *half) { *half = number / 2; return number % 2 ? 0x80070057 : 0; }
int fail_with(int error) { if (error) errno = error; return -1; }
void *same(void *pointer) { return pointer; }
void open_into(long *handle) { *handle = 77; }

int describe(int (*callback)(const char *, int *, int, Point *, char **))
{
    Point point = { 1, 2 };
    char *answer;
    int result = callback("from C", (int[]){ 4, 5, 6 }, 3, &point, &answer);
    result += point.x + strlen(answer);
    free(answer);
    return result;
}

int descend(int (*callback)(int), int depth) { return depth ? callback(depth) + 1 : 0; }

static void *visit(void *callback) { long sum = 0; for (int i = 1; i <= 5; i++) sum += ((int (*)(int))callback)(i); return (void *)sum; }

int on_threads(int (*callback)(int))
{
    pthread_t threads[3];
    long sum = 0;
    for (int i = 0; i < 3; i++) pthread_create(&threads[i], 0, visit, callback);
    for (int i = 0; i < 3; i++) { void *part; pthread_join(threads[i], &part); sum += (long)part; }
    return sum;
}
