"""The subject matter of invented graphs. Alternatives are separated by commas."""

MEASURES = """
population ; population,numberOfInhabitants ; population ; populous,populated,big,large ; small,-populous,-populated ; 900 9000000 ; how many people live in {},how many inhabitants does {} have,how many residents are there in {},how many people are in {} ; people,inhabitants,residents
area ; area,surfaceArea,totalArea ; area,size,surface area ; large,big ; small ; 20 900000 ; how much land does {} cover
density ; density,populationDensity ; density,population density ; dense,crowded,densely populated ; sparse,-dense,-crowded ; 1.5 900
elevation ; elevation,altitude,height ; elevation,height,altitude ; high,tall ; low ; 5 7000 ; how far above sea level is {}
height ; height ; height ; tall,high ; short,low ; 20 400
length ; length,totalLength ; length ; long,big ; short,small ; 8 5000
depth ; depth,maxDepth ; depth ; deep ; shallow ; 3 2000
weight ; weight,mass ; weight,mass ; heavy ; light ; 2.5 9000 ; how much does {} weigh
speed ; speed,topSpeed ; speed,top speed ; fast,quick ; slow ; 10 900
price ; price,cost,unitPrice ; price,cost ; expensive,costly,pricey ; cheap,-expensive ; 2.5 3000 ; how much is {},how much does {} cost,what does {} cost
budget ; budget ; budget ; expensive ; cheap ; 50000 90000000 ; how much did {} cost
revenue ; revenue,turnover,annualRevenue ; revenue,turnover,income ; ; ; 90000 80000000 ; how much does {} make
salary ; salary,annualPay,wage ; salary,pay,wage ; highly paid ; ; 18000 240000 ; how much does {} earn,what does {} earn,how much is {} paid
age ; age ; age ; old ; young ; 18 85
rating ; rating,score,averageRating ; rating,score ; good,highly rated ; bad ; 1.5 10 ; how is {} rated
runtime ; runtime,duration,length ; runtime,length,duration ; long ; short ; 3 200 ; how long does {} last ; minutes
pages ; pages,pageCount,numberOfPages ; page count,length,number of pages ; long,thick ; short,thin ; 60 1400 ; how many pages does {} have,how many pages are in {} ; pages
staff ; employees,numberOfEmployees,headcount ; headcount,number of employees,size ; large,big ; small ; 5 90000 ; how many people work at {},how many employees does {} have ; employees,staff
students ; enrolment,students,studentCount ; enrolment,number of students,size ; large,big ; small ; 12 40000 ; how many students does {} have ; students
capacity ; capacity,seats ; capacity,size ; large,big ; small ; 40 90000 ; how many people does {} hold,how many seats does {} have ; seats
visitors ; visitors,annualVisitors ; number of visitors,attendance ; popular,busy,visited ; quiet,-popular ; 900 9000000 ; how many visitors does {} get ; visitors
goals ; goals,goalsScored ; goal tally,number of goals ; ; ; 1 300 ; how many goals did {} score ; goals
calories ; calories,energy ; calorie count,energy ; ; ; 40 1500 ; how many calories are in {} ; calories
diameter ; diameter,radius ; size,diameter ; large,big,wide ; small ; 20 140000
distance ; distance ; distance ; far,distant ; near,close ; 2.5 9000 ; how far away is {}
temperature ; temperature,meanTemperature ; temperature ; hot,warm ; cold,cool ; 1.5 400
power ; power,output ; power,output ; powerful,strong ; weak,-powerful ; 40 4000
citations ; citations,citationCount ; citation count ; cited ; -cited ; 1 9000 ; how many citations does {} have ; citations
downloads ; downloads,downloadCount ; download count ; popular,downloaded ; -popular ; 50 9000000 ; how many downloads does {} have ; downloads
lifespan ; lifespan,lifeExpectancy ; lifespan,life expectancy ; ; ; 1 120 ; how long does {} live
@founded ; founded,foundingYear,inception,established ; founding year,founding date ; new,young,recent ; old,early
@released ; released,releaseYear,releaseDate,year ; release year,release date,year ; new,late,recent ; old,early
@published ; published,publicationYear,datePublished ; publication year,year ; new,late,recent ; old,early
@born ; born,birthDate,birthYear,dateOfBirth ; date of birth,birth year ; young ; old
@built ; built,yearBuilt,completed ; year of construction ; new,recent ; old,early
@launched ; launched,launchDate,launchYear ; launch date,launch year ; late,recent,new ; early,old
@opened ; opened,openingDate,openingYear ; opening date ; new,recent ; old,early
"""  # noqa: E501
"""key ; predicates ; nouns ; adjectives for more ; for less ; range ; questions ; what it counts.
`@` marks a date."""

DOMAINS = """
film,movie: title 40 released runtime rating budget / director: person 12 born / actor,performer: person 30 born height / studio: firm 6 founded revenue / genre: word 6 / award,prize: title 6
film > director 1 ; director,directedBy,^directed ; director ; be directed by,be made by ; direct,make,be behind
film > actor * ; starring,castMember,^actedIn ; star,cast member ; star,feature ; act in,appear in,star in,be in,play a part in,have a role in,perform in
film > studio 1 ; studio,producedBy,^produced ; studio,producer ; be produced by,be from ; produce,release,put out
film > genre * ; genre,hasGenre ; genre,category ; belong to,fall under,be classed as,count as ;
film > award ? ; award,won,^awardedTo ; award ; win,receive,be honoured with,pick up ; be awarded to,go to

book,novel: title 40 pages published price rating / author,writer: person 14 born / publisher: firm 6 founded staff / language: word 5 / country: place 7 population
book > author 1 ; author,writtenBy,^wrote ; author,writer ; be written by,be by ; write,pen,be the author of
book > publisher 1 ; publisher,publishedBy ; publisher ; be published by ; publish,print,bring out
book > language * ; language,availableIn ; language ; be available in,be translated into,be in ;
author > country 1 ; nationality,bornIn,birthPlace ; birthplace,home country ; be born in,come from,be from ; be the birthplace of
author > author ? ; influencedBy,^influenced ; influence ; be influenced by ; influence,inspire

continent: place 3 area / country,nation: place 16 population area density / town,city: place 50 population elevation / volcano: place 18 elevation / island: place 16 area population / language: word 9
country > continent 1 ; @ ; continent ; be in,be part of,lie in ; contain,include
town > country 1 ; @ ; country ; be in,be located in,lie in ; contain
volcano > country 1 ; @ ; country ; be in,be found in,stand in ; contain
island > country 1 ; @ ; country ; belong to,be in,be part of ; own
country > country = ; borders,neighbour,adjacentTo,sharesBorderWith ; neighbour,neighbor ; border,neighbor,be next to,adjoin,be adjacent to,surround,touch ;
country > town ! ; capital,hasCapital,^capitalOf ; capital,capital city ; ;
country > language * ; language,officialLanguage,^spokenIn ; language,official language ; speak,use,communicate in ; be spoken in,be used in

realm,kingdom: place 1 / province: place 14 population area / village: place 45 population founded / road,highway: place 20 length / forest: place 15 area / summit,peak: place 24 elevation
province > realm 1 ; @ ; realm ; be in ; contain
village > province 1 ; @ ; province ; be in,be situated in,be located in ; contain
village > realm 1 ; @ ; realm ; be in ; contain
road > realm 1 ; @ ; realm ; be in ; contain
road > province * ; crosses,passesThrough,traverses,route ; ; cross,pass through,go through,run through,traverse,be in ;
forest > province * ; @ ; province ; be in,extend into ; contain
summit > province 1 ; @ ; province ; be in ; contain
province > summit ! ; tallestSummit,highestPeak ; tallest summit,highest peak ; ;
province > village ! ; seat,countyTown ; seat,county town ; ;
province > province = ; adjoins,nextTo,borders ; neighbour ; adjoin,border,be next to,be beside,surround ;

company,firm: firm 1 / employee,person: person 45 salary age / department: word 7 budget / project: title 14 budget launched / office: place 5 capacity opened / skill: word 9
employee > department 1 ; department,worksIn,memberOf ; department ; work in,be in,belong to ; employ
department > company 1 ; @ ; company ; be in,be part of ; contain
employee > company 1 ; employer,worksFor ; employer ; work for,be at,be in ; employ
employee > employee 1 ; manager,reportsTo,^manages ; manager,boss,supervisor ; report to,work under,be managed by,answer to ; manage,supervise,oversee,be in charge of
employee > project * ; project,worksOn,assignedTo ; project ; work on,be assigned to,be on,take part in,contribute to ; involve
employee > office 1 ; office,basedIn,location ; office,location ; be based in,work from,be in ; house
employee > skill * ; skill,hasSkill ; skill ; be skilled in,be trained in,know,have experience with ;
department > employee ! ; head,ledBy,^leads ; head,leader ; be led by,be run by ; lead,run,head,be in charge of

product,item: title 40 price weight rating / supplier,vendor: firm 9 founded staff revenue / category: word 6 / customer,client: person 22 age / warehouse,depot: place 6 area / country: place 5 population
product > supplier 1 ; supplier,suppliedBy,^supplies ; supplier,maker ; be supplied by,come from,be made by ; supply,make,sell,provide,deliver
product > category 1 ; category,inCategory ; category,kind ; be in,belong to ; include
customer > product * ; bought,purchased,^boughtBy ; purchase ; buy,order,purchase,pay for,place an order for ; be sold to
product > warehouse * ; storedIn,warehouse,^stocks ; warehouse ; be stored in,be kept in,be in ; stock,hold
supplier > country 1 ; @ ; country ; be based in,be from,be in ;
warehouse > country 1 ; @ ; country ; be in,be located in ;

player,footballer: person 50 age height goals salary / team,club: firm 12 founded revenue / stadium,ground: place 12 capacity opened / league: word 3 / coach: person 12 age / position: word 4
player > team 1 ; team,playsFor,memberOf ; team,club ; play for,be on,be signed to,turn out for,have a contract with ; sign,field
team > league 1 ; league,competesIn ; league ; play in,compete in,be in ; include
team > stadium 1 ; stadium,homeGround,venue ; stadium,home ground ; play at,hold home games at ; host,be home to
team > coach 1 ; coach,coachedBy,^coaches ; coach,manager ; be coached by ; coach,train,manage,pick the side for
player > position 1 ; position,playsAs ; position,role ; play as ;
team > team = ; rival,rivalOf ; rival ; rival,compete with ;

mission: title 30 launched budget weight / planet: place 8 diameter distance temperature / moon,satellite: place 26 diameter weight / agency: firm 5 founded staff / astronaut: person 24 born / rocket: title 7 height power
moon > planet 1 ; orbits,planet,^hasMoon ; planet ; orbit,circle,go around ;
mission > planet * ; target,visited,destination ; target,destination ; visit,explore,fly to,go to ;
mission > agency 1 ; operator,operatedBy,agency ; operator,agency ; be operated by,be run by ; operate,run,send,be responsible for
mission > astronaut ? ; crew,crewMember,^flewOn ; crew member ; carry ; fly on,serve on,be on
mission > rocket 1 ; launchVehicle,rocket ; rocket,launch vehicle ; use,fly on ; carry,lift

university,college: place 9 students founded / professor,lecturer: person 22 salary born / course,class: title 30 students / paper,article: title 40 citations pages published / subject,field: word 6 / city: place 5 population
professor > university 1 ; affiliation,worksAt,employer ; university,employer ; work at,teach at,be at ; employ
course > professor 1 ; teacher,taughtBy,^teaches ; teacher,instructor ; be taught by ; teach,lecture on,give the lectures for
course > course ? ; prerequisite,requires ; prerequisite ; require,build on ; be needed for
paper > professor * ; author,^authored,creator ; author ; be written by,be by ; write,publish
paper > subject 1 ; topic,subject,about ; topic,subject ; be about,cover,deal with,discuss,focus on ;
university > city 1 ; @ ; location,city ; be in,be located in ; be home to

song,track: title 45 runtime downloads / album,record: title 18 released rating price / band,group: firm 10 founded / musician: person 26 born / instrument: word 6 / label: firm 4 revenue
song > album 1 ; album,onAlbum,^track ; album ; be on,appear on,be from ; contain,include
album > band 1 ; artist,recordedBy,^recorded ; artist ; be by,be recorded by ; record,release,put out
musician > band * ; memberOf,^member,playsIn ; band ; play in,be in,belong to ; include
musician > instrument * ; instrument,plays ; instrument ; play ;
band > label 1 ; label,signedTo,recordLabel ; record label ; be signed to ; sign
song > musician 1 ; composer,composedBy ; composer,songwriter ; be composed by ; compose,write,write the tune of,come up with

animal,species: word 36 weight speed lifespan length / habitat: place 8 area temperature / family: word 6 / plant: word 18 height / zoo: place 8 visitors opened
animal > habitat * ; habitat,livesIn,foundIn ; habitat ; live in,inhabit,be found in,be in ; be home to,support
animal > family 1 ; family,parentTaxon ; family ; belong to,be in ; include
animal > plant ? ; eats,diet,feedsOn ; food ; eat,feed on,live on,graze on ;
animal > animal ? ; preysOn,hunts,^predator ; prey ; hunt,prey on ;
plant > habitat * ; growsIn,nativeTo ; habitat ; grow in,be native to,be in ;
zoo > animal * ; keeps,exhibits ; resident ; keep,house,show ; be kept at

station,stop: place 40 visitors opened depth / line,route: word 10 length speed / district,borough: place 9 population area density / operator: firm 4 staff / bridge: place 14 length height built
line > station * ; stopsAt,serves,^onLine ; stop ; serve,stop at,call at,pass through ; be on
station > district 1 ; @ ; district ; be in,be located in ; contain
bridge > district * ; @ ; district ; be in ; contain
line > district * ; runsThrough,crosses ; ; run through,cross,go through ;
line > operator 1 ; operator,operatedBy ; operator ; be operated by,be run by ; operate,run
district > district = ; adjacentTo,borders,touches ; neighbour ; border,touch,be next to ;
district > station ! ; mainStation,busiestStation ; main station ; ;

dish,recipe: title 36 calories price rating / ingredient: word 20 price / cuisine: word 6 / restaurant: firm 14 capacity rating opened / chef,cook: person 12 age / city,town: place 5 population
dish > ingredient * ; ingredient,contains,madeWith ; ingredient ; contain,use,be made with,need,call for ; be used in,go into
dish > cuisine 1 ; cuisine ; cuisine ; belong to,come from ; include
restaurant > dish * ; serves,menuItem ; speciality ; serve,offer,have on offer,dish up ; be served at
restaurant > chef 1 ; chef,headChef,^cooksAt ; chef,head chef ; employ ; cook at,work at,run
restaurant > city 1 ; @ ; location ; be in,be located in ;

painting,artwork: title 40 price height / artist,painter: person 14 born / museum,gallery: place 10 visitors opened area / movement,style: word 5 / city: place 6 population
painting > artist 1 ; creator,paintedBy,artist ; painter,creator ; be painted by,be by ; paint,create,produce
painting > museum 1 ; collection,heldBy,^holds ; owner ; hang in,be in,be shown at ; hold,own,display
artist > movement * ; movement ; movement,style ; belong to,be associated with ; include
artist > artist ? ; studentOf,teacher,^taught ; teacher,mentor ; study under,learn from,take lessons from ; teach,train
museum > city 1 ; @ ; location ; be in ;
artist > city 1 ; placeOfDeath,diedIn ; place of death ; die in ;

package,library: word 36 downloads released / developer,maintainer: person 16 age / licence: word 4 / service,application: title 14 price launched / server,machine: word 10 power price
package > package ? ; dependsOn,requires,dependency ; dependency ; depend on,require,import,rely on,pull in ; be needed by
package > developer * ; maintainer,maintainedBy,^maintains ; maintainer ; be maintained by ; maintain,look after,take care of
package > licence 1 ; licence,licensedUnder ; licence ; be licensed under,be under ; cover
service > package * ; uses,builtWith ; component ; use,be built with ; power
service > server 1 ; host,runsOn,deployedOn ; host ; run on,be deployed on,be on ; host

person: person 44 born height / city,town: place 9 population area / profession,occupation: word 8 / school: place 7 students founded / religion: word 4 / country: place 4 population area
person > person ? ; parent,hasParent,^child ; parent ; be a child of,descend from ; raise
person > person = ; spouse,marriedTo ; spouse,partner ; marry,be married to,wed,tie the knot with ;
person > city 1 ; placeOfBirth,bornIn ; birthplace,place of birth,home town ; be born in,be from ;
person > city 1 ; residence,livesIn ; residence,home ; live in,reside in,make a home in,settle in ;
person > profession * ; profession,occupation ; profession,job,occupation ; work as,earn a living as ;
person > school ? ; education,almaMater,attended ; school,alma mater ; attend,study at,go to,graduate from,get a degree from ; educate
person > religion 1 ; religion ; religion,faith ; follow,believe in,practise ;
city > country 1 ; @ ; country ; be in,be part of ; contain

ship,vessel: title 30 length speed weight built / port,harbour: place 18 depth capacity / sea: place 7 area depth / canal: place 9 length opened / captain: person 16 age / owner: firm 6 revenue
ship > port * ; callsAt,visits ; port of call ; call at,visit,sail to ; receive
port > sea 1 ; @ ; sea ; be on,lie on ; wash
canal > sea * ; connects,flowsInto ; outlet ; connect,flow into,reach ;
ship > captain 1 ; captain,commandedBy ; captain ; be commanded by ; command,skipper,be in command of
ship > owner 1 ; owner,ownedBy,^owns ; owner ; belong to,be owned by ; own
sea > port ! ; largestPort,deepestHarbour ; main port ; ;

drug,medicine: word 26 price launched / disease,condition: word 16 / symptom: word 12 / doctor,physician: person 20 salary age / hospital,clinic: place 7 staff capacity opened / manufacturer: firm 6 revenue
drug > disease * ; treats,indication,^treatedBy ; indication ; treat,cure,be used for ; respond to
disease > symptom * ; symptom,causes ; symptom,sign ; cause,produce ; indicate
drug > drug = ; interactsWith ; interaction ; interact with ;
drug > manufacturer 1 ; manufacturer,madeBy ; manufacturer,maker ; be made by ; make,produce
doctor > hospital 1 ; worksAt,hospital ; hospital,workplace ; work at,be at ; employ
doctor > disease * ; specialty,specialisesIn ; specialty ; specialise in ;
"""  # noqa: E501
"""A line of classes (nouns: style of names, size, measures), then ties:
source > target and how many ; predicates ; nouns for the target ; verbs of the source ; verbs of the target.
`1` is one, `*` some, `?` some or none, `=` mutual and `!` one of those that belong to it. `^` turns a
predicate round, and `@` is one that says where a thing is."""

WORDS = """
amber arrow autumn blue bridge broken candle copper crown dance dawn desert dream echo empty falcon fire
garden ghost glass golden harvest heart hidden horizon house iron journey king lantern last letter light
little long lost midnight mirror morning night north ocean orchard paper queen quiet rain red return road
secret shadow silent silver sky spring star stone storm summer thunder tiger tower velvet voyage white wild
willow wind winter wolf
""".split()  # noqa: SIM905
QUALITIES = """
abstract acoustic alpine amateur ancient antique baroque beautiful boring classic coastal comedy commercial
controversial crime dangerous digital documentary domestic electric endangered experimental famous fantasy
favourite female folk foreign freelance frozen funny gothic handmade historic illustrated imported independent
indoor industrial jazz junior legendary luxury male marine medieval military modern mystery nocturnal organic
political portable premium private public rare remote retired romantic royal rural satirical scenic seasonal
senior spicy successful tropical urban vegan vintage volunteer wooden
""".split()  # noqa: SIM905
"""Words that are a category's name in one graph and match nothing in another, so that only links tell."""
FIRST_NAMES = """
Ada Alan Amir Anna Bea Carlos Chen Clara Dan Elena Emil Farah Grace Hugo Ines Ivan Jin Joan Kofi Lars Leila
Luis Maya Mei Nina Noah Olga Omar Paul Priya Rosa Sam Sofia Tariq Tom Uma Vera Will Yuki Zoe
""".split()  # noqa: SIM905
