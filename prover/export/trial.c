#include "export/trial.h"

#include "cli/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Each process needs most of a gigabyte. */
enum { MOST_PROCESSES = 8, LONGEST_SECONDS = 1000000, POLL_NANOSECONDS = 20000000 };

/* Coq reports by making files: `ready.out` after the preamble, and `N.out` after theorem N. */
struct trial {
    struct theory *theory;
    const char *folder;
    unsigned seconds, processes;
    struct diagnostic *error;
};

static const char *path_of(const struct trial *trial, size_t number, const char *suffix)
{
    return arena_format(trial->theory->arena, "%s/%zu.%s", trial->folder, number, suffix);
}

static bool close_written(const struct trial *trial, FILE *file)
{
    bool written = file && !ferror(file);
    return (file && fclose(file) == 0 && written) ||
           diagnose(trial->error, "cannot write in %s: %s", trial->folder, strerror(errno));
}

static bool write_theorem(const struct trial *trial, size_t i)
{
    FILE *file = fopen(path_of(trial, i, "v"), "w");
    if (file)
        fprintf(file, "%sRedirect \"%zu\" Check 0.\n", trial->theory->theorems[i].text, i);
    return close_written(trial, file);
}

/* `Load` stops at a theorem's first error and undoes it, and coqtop goes on to the next. */
static bool write_commands(const struct trial *trial, unsigned process)
{
    FILE *file = fopen(path_of(trial, process, "commands"), "w");
    if (!file)
        return close_written(trial, file);
    theory_write_preamble(file, trial->theory);
    fputs("Goal 1 <= 2. natural 53%Z. Redirect \"ready\" Qed.\n", file);
    bool written = true;
    for (size_t i = 0, turn = 0; written && i < trial->theory->count; i++)
        if (!trial->theory->theorems[i].obstacle && turn++ % trial->processes == process) {
            fprintf(file, "Timeout %u Load \"./%zu.v\".\n", trial->seconds, i);
            written = write_theorem(trial, i);
        }
    return close_written(trial, file) && written;
}

static bool start(const struct trial *trial, unsigned process, pid_t *id)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, path_of(trial, process, "commands"),
                                     O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, trial->folder);
    char *words[] = {"coqtop", "-q", NULL};
    int failure = posix_spawnp(id, *words, &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return !failure || diagnose(trial->error, "cannot run coqtop: %s", strerror(failure));
}

/* coqtop takes Ctrl-C to mean only the command at hand. */
static void await(pid_t id, bool wanted)
{
    while (waitpid(id, NULL, WNOHANG) == 0) {
        if (!wanted || interrupt_signal())
            kill(id, SIGKILL);
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
}

static bool run(const struct trial *trial)
{
    pid_t ids[MOST_PROCESSES];
    unsigned started = 0;
    while (started < trial->processes && write_commands(trial, started) &&
           start(trial, started, &ids[started]))
        started++;
    for (unsigned i = 0; i < started; i++)
        await(ids[i], started == trial->processes);
    if (started < trial->processes)
        return false;
    return access(arena_format(trial->theory->arena, "%s/ready.out", trial->folder), F_OK) == 0 ||
           diagnose(trial->error, "coqtop cannot load CoqInterval, Coquelicot or the tactics");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

bool theory_try(struct theory *theory, double seconds, unsigned processes, struct diagnostic *error)
{
    unsigned useful = 0;
    for (size_t i = 0; i < theory->count; i++)
        useful += !theory->theorems[i].obstacle && useful < processes && useful < MOST_PROCESSES;
    if (!useful)
        return true;
    const char *parent = getenv("TMPDIR");
    char *folder =
        arena_format(theory->arena, "%s/enclose-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(folder))
        return diagnose(error, "cannot make %s: %s", folder, strerror(errno));
    struct trial trial = {theory, folder, (unsigned)fmin(ceil(seconds), LONGEST_SECONDS), useful,
                          error};
    bool tried = run(&trial);
    for (size_t i = 0; tried && i < theory->count; i++)
        if (!theory->theorems[i].obstacle && access(path_of(&trial, i, "out"), F_OK) != 0)
            theory->theorems[i].obstacle = arena_format(
                theory->arena, "Coq's tactics did not complete the proof in %u s", trial.seconds);
    nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    return tried;
}
