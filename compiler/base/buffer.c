// Appending to a buffer.
#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

// Room for `extra` bytes and a NUL.
static char *reserve(Buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        size_t larger = needed < 16 ? 32 : 2 * needed;
        buffer->bytes = arena_resize(buffer->arena, buffer->bytes, buffer->capacity, larger);
        buffer->capacity = larger;
    }
    return buffer->bytes + buffer->length;
}

void buffer_bytes(Buffer *buffer, const char *bytes, size_t length) {
    if (length) {
        memcpy(reserve(buffer, length), bytes, length);
        buffer->length += length;
    }
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_bytes(buffer, text, strlen(text));
}

void buffer_char(Buffer *buffer, char character) {
    *reserve(buffer, 1) = character;
    buffer->length++;
}

void buffer_repeat(Buffer *buffer, char character, size_t times) {
    memset(reserve(buffer, times), character, times);
    buffer->length += times;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    char *end = reserve(buffer, 0);
    size_t room = buffer->capacity - buffer->length;
    va_start(arguments, format);
    int written = vsnprintf(end, room, format, arguments);
    va_end(arguments);
    size_t length = written > 0 ? (size_t)written : 0;
    if (length >= room) {
        va_start(arguments, format);
        (void)vsnprintf(reserve(buffer, length), length + 1, format, arguments);
        va_end(arguments);
    }
    buffer->length += length;
}

void buffer_separate(Buffer *buffer, size_t index, size_t count, const char *last_word) {
    if (index > 0 && index + 1 == count) {
        buffer_format(buffer, " %s ", last_word);
    } else if (index > 0) {
        buffer_add(buffer, ", ");
    }
}

const char *buffer_text(Buffer *buffer) {
    *reserve(buffer, 0) = '\0';
    return buffer->bytes;
}
