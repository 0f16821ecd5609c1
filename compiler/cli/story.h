// What a script says as it runs, and with --trace what it does: printed as it happens, or gathered for JSON.
#ifndef CLI_STORY_H
#define CLI_STORY_H

#include "cli/command.h"
#include "run/narrator.h"
#include "run/script.h"

typedef struct Story Story;

// Makes the story the request's listener.
Story *story_begin(const Call *call, const Program *program, ScriptRequest *request);

// With --format json, a new object with "messages" and perhaps "trace". Otherwise NULL.
struct json_t *story_end(Story *story);

// The faces that --dice gives, if any. False with a message.
bool call_faces(const Call *call, FaceList *faces);

#endif
