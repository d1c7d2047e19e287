CREATE TABLE stock (
  item       integer       PRIMARY KEY,
  on_hand    integer       NOT NULL,
  unit_price numeric(7, 2) NOT NULL
);
