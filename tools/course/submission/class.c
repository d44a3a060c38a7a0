// Tells the students of a class apart, by the names that Canvas, Moodle or the instructor gave.
#include "parts.h"

#include "course/reach.h"
#include "digest.h"
#include "fail.h"

#include <errno.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_NAME_BYTES = 200, MOST_CLASS_FILES = 1000000 };
static const long long most_class_bytes = 4LL << 30;

// Whose an entry of the class's folder is, and what they called it.
typedef struct {
    const char *student, *id, *name;
} Owner;

// A pattern's groups are numbered in these fields.
static const struct {
    const char *pattern;
    bool only_files;
    int student, id, name;
} downloads[] = {
    // Moodle: "Jane Doe_12_assignsubmission_file/", or that and a file's name.
    {"^(.*)_([0-9]+)_assignsubmission_[a-z]+_?(.*)$", false, 1, 2, 3},
    // Canvas: "doejane_LATE_12_345_scan.cu", and "doejane_12_text.html" for typed work.
    {"^([^_]+(_[^_0-9]+)*)_([0-9]+)_[0-9]+_(.+)$", true, 1, 3, 4},
    {"^([^_]+(_[^_0-9]+)*)_([0-9]+)_((text|link)\\.html)$", true, 1, 3, 4},
};

static const char *group(const char *name, regmatch_t match) {
    return text("%.*s", (int)(match.rm_eo - match.rm_so), name + match.rm_so);
}

static bool is_from_download(const char *path, Owner *owner) {
    const char *name = path_name(path);
    for (size_t i = 0; i < sizeof downloads / sizeof *downloads; i++) {
        regex_t pattern;
        regmatch_t groups[6];
        regcomp(&pattern, downloads[i].pattern, REG_EXTENDED);
        const bool matches = regexec(&pattern, name, 6, groups, 0) == 0;
        regfree(&pattern);
        if (!matches || (downloads[i].only_files && is_folder(path))) continue;
        const char *student = group(name, groups[downloads[i].student]);
        student = text_replace(text_replace(student, "_LATE", ""), "_late", "");
        owner->id = group(name, groups[downloads[i].id]);
        owner->student = text("%s_%s", student, owner->id);
        owner->name = group(name, groups[downloads[i].name]);
        return true;
    }
    return false;
}

// "ada.cu" is Ada's first stage's file, whichever stages that may serve.
static Owner owner_of(const char *path) {
    Owner owner = {0};
    const char *name = path_name(path);
    if (is_from_download(path, &owner)) return owner;
    if (is_folder(path)) return (Owner){name, .name = ""};
    if (is_archive_name(name)) return (Owner){name_stem(name), .name = name};
    if (is_source_name(name) && strcasestr(strrchr(name, '.'), ".cu"))
        return (Owner){name_stem(name), .name = kit_manifest()->stages[0].files.at[0]};
    return owner;
}

static Words entries_of(const char *folder) {
    if (access(folder, R_OK | X_OK) != 0) fail_usage("cannot read %s: %s", folder, strerror(errno));
    const Words names = folder_list(folder);
    Words paths = {0};
    for (size_t i = 0; i < names.count; i++)
        if (!is_clutter(names.items[i])) words_add(&paths, path_join(folder, names.items[i]));
    return paths;
}

static bool is_one_submission(const char *folder) {
    const Manifest *manifest = kit_manifest();
    for (int i = 0; i < manifest->stage_count; i++) {
        const Stage *stage = &manifest->stages[i];
        if (is_folder(path_join(folder, stage->folder)) ||
            is_folder(text("%s/stages/%s", folder, stage->folder)) ||
            is_file(path_join(folder, stage->files.at[0])))
            return true;
    }
    return false;
}

static const char *real_or_refuse(const char *path) {
    const char *real = path_real(path);
    if (!real) fail_usage("cannot read %s: %s", path, strerror(errno));
    return real;
}

// Zipping a class, or unzipping it, puts a folder around it.
static const char *unwrap(const char *folder, bool was_packed) {
    Owner owner;
    const Words entries = entries_of(folder);
    if (entries.count != 1 || is_from_download(entries.items[0], &owner)) return folder;
    const char *inner = entries.items[0];
    if (!is_folder(inner) || !text_equal(real_or_refuse(inner), inner)) return folder;
    const Words inside = entries_of(inner);
    bool is_class = was_packed && inside.count > 0 && !is_one_submission(inner);
    for (size_t i = 0; i < inside.count; i++) is_class |= is_from_download(inside.items[i], &owner);
    return is_class ? unwrap(inner, was_packed) : folder;
}

static const char *unpack_class(const char *archive) {
    const char *folder = real_or_refuse(private_folder());
    const char *problem = unpack(archive, folder, &(Allowance){most_class_bytes, MOST_CLASS_FILES});
    if (problem) fail_usage("%s is refused: %s", archive, name_printable(problem));
    return folder;
}

// Two names that differ only in what cannot be shown stay two students.
static const char *unique_name(const char *name) {
    const char *shown = name_printable(text("%.*s", MOST_NAME_BYTES, name));
    if (text_equal(shown, name) && name[0]) return name;
    Digest digest = {0};
    digest_text(&digest, name);
    return text("%s~%.6s", shown, digest_name(digest));
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Student *)a)->name, ((const Student *)b)->name);
}

static Student *student_of(Class *class, Owner owner) {
    const char *name = unique_name(owner.student);
    Student *student = class->students;
    while (student < class->students + class->count && !text_equal(student->name, name)) student++;
    if (student == class->students + class->count) class->students[class->count++].name = name;
    if (owner.id) student->id = owner.id;
    return student;
}

Class class_read(const char *path) {
    const char *real = real_or_refuse(path);
    const bool is_packed = !is_folder(real);
    const char *folder = unwrap(is_packed ? unpack_class(path) : real, is_packed);
    if (is_one_submission(folder))
        fail_usage("%s is one submission, not a class: add --single, or name the folder above it",
                   path);

    const Words entries = entries_of(folder);
    Class class = {.students = text_allocate(entries.count * sizeof(Student))};
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i];
        const Owner owner = owner_of(entry);
        if (!owner.student) {
            words_add(&class.ignored, name_printable(path_name(entry)));
            continue;
        }
        // A link in the instructor's own folder is the instructor's.
        const char *target = is_packed ? NULL : path_real(entry);
        Student *student = student_of(&class, owner);
        words_add(&student->paths, target ? target : entry);
        words_add(&student->names, owner.name);
    }
    if (class.count == 0)
        fail_usage("%s holds no submissions: neither a folder or an archive for each student, nor "
                   "a download from Canvas or Moodle",
                   path);
    qsort(class.students, class.count, sizeof(Student), by_name);
    return class;
}

Class class_of_one(const char *path) {
    const char *real = real_or_refuse(path), *name = path_name(real);
    Student *student = text_allocate(sizeof *student);
    *student = (Student){unique_name(is_folder(real) ? name : name_stem(name)),
                         .paths = WORDS(real), .names = WORDS(is_folder(real) ? "" : name)};
    return (Class){student, .count = 1};
}
