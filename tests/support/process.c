#include "support/process.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNALLED = 128 };

const char enclose_program[] = BUILD_ROOT "/enclose";
const char checker_program[] = BUILD_ROOT "/enclose-check";

struct process process_start(const char *const *words)
{
    int ends[2];
    cr_assert_eq(pipe2(ends, O_CLOEXEC), 0);
    struct process process = {.output = fdopen(ends[0], "r"), .errors = tmpfile()};
    cr_assert(process.output && process.errors);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(process.errors), STDERR_FILENO);
    int fault = posix_spawnp(&process.id, words[0], &actions, NULL, (char *const *)words, environ);
    cr_assert_eq(fault, 0, "cannot run %s: %s", words[0], strerror(fault));
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return process;
}

static const char *read_and_close(FILE *file)
{
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    arena_defer(&test_arena, free, text);
    fclose(file);
    return length > 0 ? text : "";
}

struct run process_finish(struct process process)
{
    struct run run = {.out = read_and_close(process.output)};
    int status = 0;
    cr_assert_eq(waitpid(process.id, &status, 0), process.id);
    run.status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
    rewind(process.errors);
    run.err = read_and_close(process.errors);
    return run;
}

void await_files(const char *pattern, size_t count)
{
    enum { MOST_POLLS = 100000, POLL_MICROSECONDS = 1000 };
    for (size_t polls = 0, filled = 0; filled < count; polls++, usleep(POLL_MICROSECONDS)) {
        cr_assert_lt(polls, MOST_POLLS, "%zu files never matched %s", count, pattern);
        glob_t found = {0};
        struct stat status;
        filled = 0;
        glob(pattern, 0, NULL, &found);
        for (size_t i = 0; i < found.gl_pathc; i++)
            filled += stat(found.gl_pathv[i], &status) == 0 && status.st_size > 0;
        globfree(&found);
    }
}

struct run run_exits(int status, struct run run, const char *file, int line)
{
    cr_assert_eq(run.status, status, "%s:%d: exit status %d, not %d\n%s%s", file, line, run.status,
                 status, run.out, run.err);
    return run;
}

void assert_occurrence(bool expected, const char *text, const char *part, const char *file,
                       int line)
{
    cr_assert_eq(strstr(text, part) != NULL, expected, "%s:%d: '%s' is %s:\n%s", file, line, part,
                 expected ? "missing from" : "not wanted in", text);
}

static void release_json(void *json)
{
    json_decref(json);
}

json_t *run_json(struct run run)
{
    json_error_t error;
    json_t *object = json_loads(run.out, JSON_REJECT_DUPLICATES, &error);
    cr_assert(json_is_object(object), "not one JSON object:\n%s", run.out);
    arena_defer(&test_arena, release_json, object);
    return object;
}

const char *json_field(const json_t *object, const char *list, size_t index, const char *key)
{
    const json_t *item = json_array_get(json_object_get(object, list), index);
    const char *text = json_string_value(json_object_get(item, key));
    return text ? text : "";
}
