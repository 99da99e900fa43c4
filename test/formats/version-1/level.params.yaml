level: 12
mood: wild
marks: [three]
