// Lists what one student handed in, through folders and archives.
#include "parts.h"

#include "course/reach.h"
#include "kit.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_NESTED_ARCHIVES = 3, MOST_DEPTH = 32 };

typedef struct {
    const char *scratch;
    int archive_count;
    Allowance allowance;
    HandedFile **end;
    const char *refusal;
} Listing;

typedef struct {
    const char *path, *name;
    const char *root;  // the real path within which a link must stay
    int depth, archive_depth;
} Place;

static void visit(Listing *listing, Place place);

static void append(Listing *listing, const char *name, const char *path, const char *flaw) {
    HandedFile *file = text_allocate(sizeof *file);
    *file = (HandedFile){name_printable(name), flaw ? NULL : path, .flaw = flaw};
    *listing->end = file;
    listing->end = &file->next;
}

static const char *real_path(const char *path) {
    const char *real = path_real(path);
    return real ? real : "";
}

// Many hand in their whole kit, whose other folders hold CUDA too.
static bool is_rest_of_kit(const char *folder, const char *name) {
    return is_folder(path_join(folder, "stages")) && !text_equal(name, "stages") &&
           is_folder(path_join(folder, name)) &&
           (is_folder(kit_data(name)) || words_contain(WORDS("reference", "build"), name));
}

static void visit_folder(Listing *listing, Place folder) {
    if (access(folder.path, R_OK | X_OK) != 0)
        listing->refusal = text("the folder %s/ cannot be read: %s", folder.name, strerror(errno));
    const Words names = folder_list(folder.path);
    for (size_t i = 0; i < names.count && !listing->refusal; i++) {
        const char *name = names.items[i];
        if (is_clutter(name) || is_rest_of_kit(folder.path, name)) continue;
        visit(listing, (Place){path_join(folder.path, name),
                               folder.name[0] ? path_join(folder.name, name) : name, folder.root,
                               folder.depth + 1, folder.archive_depth});
    }
}

static void visit_archive(Listing *listing, Place archive, off_t size) {
    const char *folder = folder_make(text("%s/%d", listing->scratch, listing->archive_count++));
    const char *problem =
        archive.archive_depth == MOST_NESTED_ARCHIVES ? "it lies within too many other archives"
        : size > MOST_SUBMISSION_BYTES                ? "it is larger than a submission may be"
                                       : unpack(archive.path, folder, &listing->allowance);
    if (problem)
        listing->refusal = text("%s is refused: %s", archive.name, problem);
    else
        visit_folder(listing, (Place){folder, archive.name, real_path(folder), archive.depth,
                                      archive.archive_depth + 1});
}

// The compiler's complaints about UTF-16 do not name the cause, and the code may be right.
static const char *flaw_of(Place file, off_t size) {
    if (size > MOST_SOURCE_BYTES) return "is larger than 1 MB";
    TextMark mark = text_mark();
    const char *bytes = is_source_name(file.name) ? file_read(file.path, NULL) : NULL;
    const bool is_wide =
        bytes && (text_starts(bytes, "\xff\xfe") || text_starts(bytes, "\xfe\xff"));
    text_release(mark);
    return is_wide ? "is saved as UTF-16, and must be UTF-8" : NULL;
}

static void visit(Listing *listing, Place place) {
    struct stat info;
    if (--listing->allowance.files < 0 || place.depth > MOST_DEPTH)
        listing->refusal = "it has too many files, or folders that lie too deep";
    else if (!path_within(real_path(place.path), place.root) || stat(place.path, &info) != 0)
        append(listing, place.name, NULL, "is a link to something outside the submission");
    else if (S_ISDIR(info.st_mode)) {
        // A link to a folder above would lead in a circle.
        if (!path_within(real_path(path_folder(place.path)), real_path(place.path)))
            visit_folder(listing, place);
    } else if (!S_ISREG(info.st_mode) || access(place.path, R_OK) != 0)
        append(listing, place.name, NULL, "cannot be read");
    else if (is_archive_name(place.name))
        visit_archive(listing, place, info.st_size);
    else
        append(listing, place.name, place.path, flaw_of(place, info.st_size));
}

const char *list_handed_files(const Student *student, const char *scratch, HandedFile **files) {
    *files = NULL;
    // A file counts once as it is unpacked, and once as it is listed.
    Listing listing = {scratch, .allowance = {MOST_SUBMISSION_BYTES, 2 * MOST_SUBMISSION_FILES},
                       .end = files};
    for (size_t i = 0; i < student->paths.count && !listing.refusal; i++) {
        const char *path = student->paths.items[i];
        const char *root = path_join(real_path(path_folder(path)), path_name(path));
        visit(&listing, (Place){path, student->names.items[i], .root = root});
    }
    return listing.refusal ? name_printable(listing.refusal) : NULL;
}
