// Text as a JSON string.
//
// The result is valid JSON whatever the bytes: each ill-formed byte becomes U+FFFD and controls are
// escaped. So are `<`, U+2028 and U+2029, which lets it stand in an HTML script element as it is.
#ifndef BASE_JSON_WRITER_H
#define BASE_JSON_WRITER_H

#include "base/buffer.h"

// Appends `text` in double quotes.
void json_append_string(Buffer *buffer, Slice text);

#endif
