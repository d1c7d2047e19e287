/* The faults that the operations of a case could have had. search/offered-faults.ts tries each where it is first met. */
#include "host.h"

#define MAX_OFFERS 4096

static Bytes offers;

void offer_fault(uint32_t site, int32_t status) {
  uint32_t offer[] = {run.operations, site, status};
  if (run.flags & WANT_OFFERS && offers.size < MAX_OFFERS * sizeof offer) put_raw(&offers, offer, sizeof offer);
}

void offers_report(Bytes *to) {
  put_bytes(to, &offers);
  offers.size = 0;
}
