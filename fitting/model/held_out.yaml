# Model-written. No training wording is made from these. They only calibrate the question encoder.
P19: Local people are proud that X was born here, in | X's cradle stood in | The future star X
  arrived in this world in | A plaque marks the house where X was born, in | X spent the first hours
  of life in
P20: The last illness overtook X in | X's long life drew to a close in | News came that X had died
  while in | X did not survive a final winter in | The scene of X's death was
P27: X travels on papers issued by | Legally X counts as a citizen of | X, proudly a national of |
  The state that claims X as a citizen is | X has always voted in the elections of
P106: The trade that X follows is that of | X's business card reads | X has spent a whole career as
  | X's day job is being | By calling X is
P101: X has published widely on | The branch of learning that occupies X is | X's main scholarly
  interest is | X is a leading figure in the study of | X's special subject is
P108: X's wages come from | X commutes each day to a desk at | The firm that took X on is | X has a
  contract of employment with | X's bosses are at
P69: X's student years passed at | X took a doctorate at | X matriculated at | The campus where X
  studied is | X's old college is
P26: X walked down the aisle with | X's wedding was to | X shares a life and a ring with | X's
  lawful partner in marriage is | X said "I do" to
P140: X prays in the tradition of | The church that X attends is | X's religious life is rooted in |
  X keeps the holy days of | Spiritually X is committed to
P1412: X gives interviews in | X is at ease talking | People address X in | X's letters are written
  in | The tongue that X uses every day is
P103: X's cradle tongue is | X's parents spoke to the child in | X's first words were in | From
  birth X has spoken
P39: X's official title is | X was installed in the post of | X now sits as | The rank that X holds
  in government is | X's appointment was as
P413: X's place in the line-up is | The coach uses X as | On match days X operates as | X's usual
  spot on the field is
P641: X is a big name in the world of | X's chosen game is | X trains every day for | Fans know X
  from the sport of
P1303: X's fingers are at home on | In the band X is on | X practises for hours on | The instrument
  in X's hands is
P264: X's latest album came out through | X has a recording contract with | X's discs carry the logo
  of | The imprint behind X's records is
P136: X's songs are best described as | Critics file X under | X is a leading name in the style
  called | X's repertoire is mostly
P463: X sits among the members of | X carries a membership card of | X was inducted into | X is
  counted among the ranks of
P937: X's place of business was | X set up a practice in | X's professional base was | X did most of
  that work in
P36: X is run from its chief city, | The ministries of X stand in | X's parliament meets in the
  capital, | X's first city and seat of power is
P17: X lies inside the borders of | The nation that has X on its territory is | X flies the flag of
  | X is on the soil of
P30: The landmass on which X sits is | X is one of the places of the continent | Geographers put X
  on the continent | X's corner of the globe is
P37: The courts of X work in | X's constitution makes its official tongue | Road signs in X are
  written in | In X the authorities use the language
P131: X is administered as part of | X falls within the boundaries of the county of | The province
  around X is | X answers to the district of
P159: X's corporate home is in | X is directed from offices in | The board of X meets at its head
  office in | X's nerve centre is in
P740: X first came together in | X's earliest days were spent in | The town where X got going is | X
  was launched in the city of
P112: The person behind the founding of X is | X was brought into being by | X owes its start to |
  The man who first opened X was
P127: X's shares are all held by | X is in the portfolio of | X was snapped up by | The present
  proprietor of X is
P138: X borrows its name from | X was so called to honour | The person commemorated in X's name is |
  X's name recalls
P190: X has a friendship pact with its twin, | X's partner town abroad is | X and its sister city
P176: X rolls off the lines of | X is turned out by | The company whose factories make X is | X
  bears the badge of its maker,
P178: X was coded by the team at | The software house behind X is | X came out of the labs of | Work
  on developing X was done by
P449: X went out every week on | The station that carried X was | X had its television run on | X
  was first screened by
P495: X has its roots in the country of | The nation that gave us X is | X is an import from | X
  first appeared in the country of
P364: The actors in X talk in | X was first shown in the language | X's soundtrack is spoken in
P407: X's pages are printed in | X is a text in the language | Readers of X need to know
P50: X came from the desk of | The name on the cover of X is | X is the best-known book of | X was
  set down on paper by
P57: Behind the camera on X was | X was brought to the screen by | The film-maker in charge of X was
P175: The voice on X is that of | X was a hit for | X was cut in the studio by
P276: X unfolded in | The setting for X was the town of | Visitors can see X at
P569: X's birth certificate gives the date | X first saw daylight on | X was delivered on
P570: X's last day was | The obituary says that X died on | X passed on
P571: X opened its doors in the year | X goes back to | X's founding year is
P577: X reached the shops on | The public first got X in the year | X's launch date was
P1082: The census of X counted | X's residents number | The headcount of X's inhabitants is
