// The length of an array whose size the compiler knows.
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
