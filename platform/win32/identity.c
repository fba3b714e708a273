// What a handle or a path leads to, and whether two lead to the same.
#include "platform/win32/win32.h"

HANDLE identity_open(const char *path, DWORD access, OsError *error)
{
    Arena scratch = scratch_arena();
    const wchar_t *wide = wide_path(&scratch, path);
    DWORD flags = FILE_FLAG_BACKUP_SEMANTICS; // Lets a folder be opened.
    HANDLE file = CreateFileW(wide, access, SHARE_EVERYTHING, NULL, OPEN_EXISTING, flags, NULL);
    // The alias of a Store application, such as python.exe, can be run but not followed.
    if (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_CANT_ACCESS_FILE) {
        file = CreateFileW(wide, access, SHARE_EVERYTHING, NULL, OPEN_EXISTING,
                           flags | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    }
    *error = scratch_finish(&scratch, file != INVALID_HANDLE_VALUE);
    return file;
}

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

// ReFS, which a Dev Drive uses, needs 128 bits to tell its files apart.
static bool read_long_identity(HANDLE file, OsIdentity *identity)
{
    // FILE_ID_INFO, with its number in halves.
    struct {
        uint64_t volume;
        uint64_t low;
        uint64_t high;
    } id;
    if (!GetFileInformationByHandleEx(file, FileIdInfo, &id, sizeof id)) {
        return false;
    }
    *identity = (OsIdentity){id.volume ^ id.high, id.low};
    return true;
}

static OsIdentity identity_of(HANDLE file, const BY_HANDLE_FILE_INFORMATION *facts)
{
    OsIdentity identity = {facts->dwVolumeSerialNumber,
                           join_halves(facts->nFileIndexHigh, facts->nFileIndexLow)};
    read_long_identity(file, &identity);
    // Some network drives number every file 0, which would make every compiler look like us.
    if (!identity.number) {
        identity.number = (uint64_t)clock_duration_us(facts->ftLastWriteTime) ^
                          join_halves(facts->nFileSizeLow, 0);
    }
    return identity;
}

// FAT keeps only the time of writing.
static int64_t changed_us(HANDLE file, FILETIME written)
{
    FILE_BASIC_INFO basic = {0};
    GetFileInformationByHandleEx(file, FileBasicInfo, &basic, sizeof basic);
    FILETIME changed = {basic.ChangeTime.LowPart, (DWORD)basic.ChangeTime.HighPart};
    return clock_date_us(basic.ChangeTime.QuadPart ? changed : written);
}

OsError os_file_info(OsFile file, OsFileInfo *info)
{
    // Pipes and devices have no number, so each handle to one passes for a file of its own.
    *info = (OsFileInfo){.kind = OS_FILE_OTHER, .identity = {UINT64_MAX, (uint64_t)file}};
    DWORD type = GetFileType(handle_of(file));
    if (type != FILE_TYPE_DISK) {
        return file == OS_NO_FILE || type == FILE_TYPE_UNKNOWN ? ERROR_INVALID_HANDLE : 0;
    }
    LARGE_INTEGER size;
    if (!GetFileSizeEx(handle_of(file), &size)) {
        return error_unless(FALSE);
    }
    // Wine refuses this for a file that a Unix shell opened for us.
    BY_HANDLE_FILE_INFORMATION facts = {0};
    GetFileInformationByHandle(handle_of(file), &facts);
    *info = (OsFileInfo){
        .kind =
            facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FILE_FOLDER : OS_FILE_REGULAR,
        .identity = identity_of(handle_of(file), &facts),
        .size = size.QuadPart,
        .modified_us = clock_date_us(facts.ftLastWriteTime),
        .changed_us = changed_us(handle_of(file), facts.ftLastWriteTime),
    };
    return 0;
}

OsError os_path_info(const char *path, OsFileInfo *info)
{
    *info = (OsFileInfo){.kind = OS_FILE_OTHER};
    // Opening a named pipe, even to look, would connect to it.
    if (slice_is_folded(slice_take(slice_of(path), 9), "\\\\.\\pipe\\")) {
        return 0;
    }
    OsError error;
    HANDLE file = identity_open(path, FILE_READ_ATTRIBUTES, &error);
    if (!error) {
        error = os_file_info((OsFile)file, info);
        CloseHandle(file);
    }
    return error;
}

static bool are_one_object(HANDLE a, HANDLE b)
{
    typedef BOOL(WINAPI * Compare)(HANDLE, HANDLE);
    Compare compare = (Compare)system_function(L"kernelbase.dll", "CompareObjectHandles");
    return compare && compare(a, b);
}

bool os_same_file(OsFile a, OsFile b)
{
    OsFileInfo first;
    OsFileInfo second;
    if (os_file_info(a, &first) || os_file_info(b, &second)) {
        return false;
    }
    if (first.kind != OS_FILE_OTHER) {
        return os_identity_equals(first.identity, second.identity);
    }
    // Under Wine, the pipes of a Unix build have numbers.
    if (read_long_identity(handle_of(a), &first.identity) && first.identity.number &&
        read_long_identity(handle_of(b), &second.identity)) {
        return os_identity_equals(first.identity, second.identity);
    }
    // A process has one console.
    return a == b || (os_is_terminal(a) && os_is_terminal(b)) ||
           are_one_object(handle_of(a), handle_of(b));
}
