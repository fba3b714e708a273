// This user, and folders that are theirs alone.
#include "platform/win32/win32.h"

#include <aclapi.h>
#include <sddl.h>

// The rights with which one could put a program in a folder, or gain the right to.
static const DWORD WRITING_RIGHTS = FILE_ADD_FILE | FILE_ADD_SUBDIRECTORY | FILE_DELETE_CHILD |
                                    DELETE | WRITE_DAC | WRITE_OWNER | GENERIC_WRITE | GENERIC_ALL;

// NULL if the system will not say.
static PSID own_sid(Arena *arena)
{
    HANDLE token;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) {
        return NULL;
    }
    DWORD size = sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE;
    TOKEN_USER *user = arena_allocate(arena, size);
    BOOL known = GetTokenInformation(token, TokenUser, user, size, &size);
    CloseHandle(token);
    return known ? user->User.Sid : NULL;
}

// The last part of a SID numbers the user within a machine or a domain.
uint64_t os_user_id(void)
{
    Arena scratch = scratch_arena();
    PSID sid = own_sid(&scratch);
    uint64_t id = sid ? *GetSidSubAuthority(sid, *GetSidSubAuthorityCount(sid) - 1U) : 0;
    arena_free(&scratch);
    return id;
}

// Full access for this user and the system, handed down to the contents, and nothing inherited.
static BOOL describe_private_folder(Arena *arena, PSECURITY_DESCRIPTOR *descriptor)
{
    PSID sid = own_sid(arena);
    char *user;
    if (!sid || !ConvertSidToStringSidA(sid, &user)) {
        return FALSE;
    }
    const char *rights = arena_join(arena, "D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;", user, ")");
    LocalFree(user);
    return ConvertStringSecurityDescriptorToSecurityDescriptorA(rights, SDDL_REVISION_1, descriptor,
                                                                NULL);
}

OsError os_make_folder(const char *path)
{
    // For the root of a drive, CreateDirectory says that access is denied.
    OsFileInfo info;
    if (!os_path_info(path, &info)) {
        return 0;
    }
    Arena scratch = scratch_arena();
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    OsError error = scratch_finish(
        &scratch, describe_private_folder(&scratch, &security.lpSecurityDescriptor) &&
                      CreateDirectoryW(wide_path(&scratch, path), &security));
    LocalFree(security.lpSecurityDescriptor);
    return error == ERROR_ALREADY_EXISTS ? 0 : error;
}

// The system and the administrators can do anything anyway, as root can.
static bool is_trusted(PSID sid, PSID user)
{
    return sid && (EqualSid(sid, user) || IsWellKnownSid(sid, WinLocalSystemSid) ||
                   IsWellKnownSid(sid, WinBuiltinAdministratorsSid));
}

static bool only_trusted_may_write(ACL *list, PSID user)
{
    for (DWORD i = 0; i < list->AceCount; i++) {
        void *found;
        if (!GetAce(list, i, &found)) {
            return false;
        }
        ACCESS_ALLOWED_ACE *entry = found;
        bool grants = entry->Header.AceType != ACCESS_DENIED_ACE_TYPE &&
                      !(entry->Header.AceFlags & INHERIT_ONLY_ACE) && entry->Mask & WRITING_RIGHTS;
        if (grants && (entry->Header.AceType != ACCESS_ALLOWED_ACE_TYPE ||
                       !is_trusted(&entry->SidStart, user))) {
            return false;
        }
    }
    return true;
}

static bool has_private_rights(HANDLE folder, PSID user)
{
    PSID owner;
    ACL *list;
    PSECURITY_DESCRIPTOR descriptor;
    if (GetSecurityInfo(folder, SE_FILE_OBJECT,
                        OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &owner, NULL, &list,
                        NULL, &descriptor) != ERROR_SUCCESS) {
        return false;
    }
    // With no list, everyone may do everything.
    bool is_private = is_trusted(owner, user) && list && only_trusted_may_write(list, user);
    LocalFree(descriptor);
    return is_private;
}

bool os_folder_is_private(const char *path)
{
    OsError error;
    HANDLE folder = identity_open(path, READ_CONTROL | FILE_READ_ATTRIBUTES, &error);
    if (error) {
        return false;
    }
    Arena scratch = scratch_arena();
    PSID user = own_sid(&scratch);
    OsFileInfo info;
    bool is_private = user && !os_file_info((OsFile)folder, &info) && info.kind == OS_FILE_FOLDER &&
                      !os_link_target(&scratch, path) && has_private_rights(folder, user);
    arena_free(&scratch);
    CloseHandle(folder);
    return is_private;
}
