       >>SOURCE FORMAT FREE
*> MQ's message descriptor in its second version, with no initial values.
COPY CMQMDL.
