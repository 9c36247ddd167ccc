// On the host there are no regions, and the SDK's markers do not assemble.
#pragma once

void ringvp_region_begin(const char* name);
void ringvp_region_end(const char* name);
