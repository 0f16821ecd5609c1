/* A host program that plays a few turns of each ruleset. Its one argument, if any, is the seed. */
#include <stdio.h>
#include <stdlib.h>

#include "table.h"

static void print_event(hr_game *game, const hr_event *event, void *context) {
    const Table *table = context;
    char text[200];
    if (!hr_reaches(event, table->viewer)) {
        return;
    }
    hr_describe(game, event, text, sizeof text);
    switch (event->kind) {
    case HR_EVENT_ROLL:
        printf("    [%s] %s rolls %d\n",
               *event->rule->case_number ? event->rule->case_number : event->rule->name, text,
               (int)event->values[0]);
        break;
    case HR_EVENT_MESSAGE:
    case HR_EVENT_CHOICE: printf("    %s\n", text); break;
    case HR_EVENT_ANSWER: printf("    > %s\n", text); break;
    case HR_EVENT_REFUSED: printf("    Refused: %s\n", text); break;
    default: break;
    }
}

hr_status finish(const Table *table, hr_game *game, hr_status status) {
    while (status == HR_NEEDS_ANSWER) {
        const hr_event choice = hr_request(game);
        status = hr_reply(game, table->decide(&choice));
    }
    if (status != HR_OK && status != HR_REFUSED) {
        char text[200] = "the host made a wrong call";
        if (status == HR_FAULT) {
            const hr_event problem = hr_problem(game);
            hr_describe(game, &problem, text, sizeof text);
        }
        fprintf(stderr, "demo: %s (status %d)\n", text, (int)status);
        exit(EXIT_FAILURE);
    }
    return status;
}

void sit_down(Table *table, hr_game *game, const char *title, uint64_t seed) {
    printf("\n%s\n", title);
    hr_listen(game, print_event, table);
    finish(table, game, hr_start(game, seed));
}

int main(int count, char **words) {
    const uint64_t seed = count > 1 ? strtoull(words[1], NULL, 10) : 1863;
    printf("Seed %llu\n", (unsigned long long)seed);
    play_gate_of_hell(seed);
    play_house_divided(seed);
    play_skirmish(seed);
    return EXIT_SUCCESS;
}
