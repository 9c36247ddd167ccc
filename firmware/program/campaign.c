#include "program/campaign.h"

#include <stdint.h>
#include <string.h>

#include <ringvp/random.h>

#include "program/verb.h"

const struct campaign_operations encryption_operations = {
    {"keygen", "encrypt", "decrypt"}, DECRYPT, "campaign " CAMPAIGN_USAGE};

static const char* const variations[] = {"secret", "input", "none", NULL};

static uint8_t group;

// -1 if the word is none of the names.
static int find(const char* const* names, const char* word) {
  for (int i = 0; names[i]; ++i) {
    if (strcmp(names[i], word) == 0) return i;
  }
  return -1;
}

struct campaign parse_campaign(char** arguments, const struct campaign_operations* operations) {
  struct campaign campaign = {.operation = operations->usual};
  const char* variation = variations[VARY_SECRET];
  const struct option options[] = {{"--vary", &variation, false},
                                   {"--secret", &campaign.secret_path, false},
                                   {"--inputs", &campaign.inputs_path, false},
                                   {0}};
  const int count = take_options(arguments, options, operations->usage);
  if (count > 0) campaign.operation = find(operations->regions, arguments[0]);
  if (campaign.operation < 0 || count > 1) {
    refuse("unexpected '%s'; usage: %s", arguments[campaign.operation < 0 ? 0 : 1],
           operations->usage);
  }
  campaign.region = operations->regions[campaign.operation];
  const int vary = find(variations, variation);
  if (vary < 0) refuse("--vary takes secret, input or none, not '%s'", variation);
  campaign.vary = vary;
  return campaign;
}

static void* copy_of(const struct operand* operand) {
  return memcpy(allocate(operand->bytes), operand->data, operand->bytes);
}

// Replaces the operand's data if `mask` is all ones, by the same instructions as if it is zero.
static void replace_if(const struct operand* operand, const uint8_t* other, uint8_t mask) {
  uint8_t* data = operand->data;
  if (operand->bytes % 4 == 0) {
    uint32_t* words = operand->data;
    const uint32_t* other_words = (const uint32_t*)other;
    for (size_t i = 0; i < operand->bytes / 4; ++i) {
      words[i] ^= (words[i] ^ other_words[i]) & mask * 0x01010101u;
    }
    return;
  }
  for (size_t i = 0; i < operand->bytes; ++i) data[i] ^= (data[i] ^ other[i]) & mask;
}

struct supply {
  const uint8_t* fixed_secret;
  const uint8_t* fixed_input;
  const uint8_t* inputs;  // the user's, taken in turn and then again
  size_t input_count, next_input;
};

// Both groups do the same work, so that the chip enters the region in a state that says nothing of
// the group. A function of its own keeps the group out of its caller's registers.
static __attribute__((noinline)) void draw_operands(const struct campaign* campaign,
                                                    const struct campaign_steps* steps,
                                                    struct supply* supply) {
  const struct operand* input = steps->input;
  ringvp_random(&group, 1);
  group &= 1;
  if (campaign->vary == VARY_SECRET) steps->draw_secret();
  if (supply->inputs) {
    memcpy(input->data, supply->inputs + supply->next_input * input->bytes, input->bytes);
    supply->next_input = (supply->next_input + 1) % supply->input_count;
  } else if (steps->draw_input) {
    steps->draw_input();
  }
  if (campaign->vary == VARY_SECRET) replace_if(steps->secret, supply->fixed_secret, group - 1);
  if (campaign->vary == VARY_INPUT) replace_if(input, supply->fixed_input, group - 1);
  if (steps->prepare) steps->prepare();
}

static __attribute__((noinline)) void execute(const char* region,
                                              const struct campaign_steps* steps) {
  const struct operand* secret = steps->shown_secret ? steps->shown_secret : steps->secret;
  ringvp_region_begin(region);
  const enum ringvp_result result = steps->run();
  ringvp_attach(region, "group", &group, sizeof group);
  ringvp_attach(region, "secret", secret->data, secret->bytes);
  ringvp_attach(region, "input", steps->input->data, steps->input->bytes);
  ringvp_region_end(region);
  require(result, region);
}

void run_campaign(const struct campaign* campaign, const struct campaign_steps* steps) {
  const char* region = campaign->region;
  if (!steps->draw_input && (campaign->vary == VARY_INPUT || campaign->inputs_path)) {
    refuse("in this design %s has no input that a campaign can vary or take from a file", region);
  }
  if (campaign->secret_path && steps->read_secret) {
    steps->read_secret(campaign->secret_path);
  } else if (campaign->secret_path) {
    read_operand(campaign->secret_path, steps->secret);
  }
  struct supply supply = {.fixed_secret = copy_of(steps->secret)};
  if (campaign->inputs_path) {
    supply.inputs = read_operands(campaign->inputs_path, steps->input, &supply.input_count);
    supply.fixed_input = supply.inputs;
  } else if (campaign->vary == VARY_INPUT) {
    steps->draw_input();
    supply.fixed_input = copy_of(steps->input);
  }
  for (;;) {
    draw_operands(campaign, steps, &supply);
    execute(region, steps);
    if (steps->finish) steps->finish();
  }
}
