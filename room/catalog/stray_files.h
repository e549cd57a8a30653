/* Files in an asset folder that are not read, because of where they are or how their names end. */
#pragma once

/* Logs a warning for each, but not for hidden files, notes or backups. */
void stray_files_warn(const char *folder);
