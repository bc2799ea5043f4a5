#include "support/folder.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <criterion/criterion.h>

enum { OPEN_FOLDERS = 16 };

struct arena test_arena;
static char *folder;

void folder_enter(void)
{
    const char *parent = getenv("TMPDIR");
    folder = arena_format(&test_arena, "%s/enclose-test-XXXXXX", parent ? parent : P_tmpdir);
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void folder_leave(void)
{
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    arena_clear(&test_arena);
}

void file_write_bytes(const char *path, const char *bytes, size_t size)
{
    unlink(path); /* truncating instead would make ext4 wait for the disk */
    FILE *file = fopen(path, "w");
    cr_assert(file, "cannot write %s", path);
    cr_assert_eq(fwrite(bytes, 1, size, file), size);
    cr_assert_eq(fclose(file), 0);
}

void file_write(const char *path, const char *text)
{
    file_write_bytes(path, text, strlen(text));
}

char *file_read(const char *path)
{
    struct stat status;
    cr_assert_eq(stat(path, &status), 0, "cannot read %s", path);
    size_t size = (size_t)status.st_size;
    char *text = ARENA_NEW(&test_arena, char, size + 1);
    FILE *file = fopen(path, "r");
    cr_assert(file && fread(text, 1, size, file) == size, "cannot read %s", path);
    fclose(file);
    return text;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

void file_edit(const char *path, const char *old, const char *replacement)
{
    const char *text = file_read(path);
    size_t before = 0;
    while (text[before] && strncmp(text + before, old, strlen(old)) != 0)
        before++;
    cr_assert(text[before], "no '%s' in:\n%s", old, text);
    file_write(path, arena_format(&test_arena, "%.*s%s%s", (int)before, text, replacement,
                                  text + before + strlen(old)));
}

const char *folder_listing(void)
{
    struct dirent **entries = NULL;
    int count = scandir(".", &entries, NULL, alphasort);
    const char *listing = "";
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            listing = arena_format(&test_arena, "%s%s ", listing, name);
        free(entries[i]);
    }
    free(entries);
    return listing;
}
