// The image that secure_boot.c verifies and starts. It is ordinary firmware, linked for its place.
#include <stdio.h>

int main(void) {
  puts("the application runs");
  return 0;
}
