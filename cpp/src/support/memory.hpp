#pragma once

namespace halma {

// The bytes that this process can take without swapping or being killed, as far as the system tells.
double available_memory();

}  // namespace halma
